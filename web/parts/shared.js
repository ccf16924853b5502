/**
 * Make a change that happens in the speaker's window and the room's alike. Outside a deck it is
 * only a call to `change`.
 * @template State
 * @param {Element} element Stands for this change in both windows, so it can have only one.
 * @param {(state: State) => void} change Takes plain data that says where to be, not how far to go.
 * @returns {(state: State) => void}
 */
export function shared(element, change) {
  element.setAttribute("data-shared", "");
  element.addEventListener("cutline-follow", (event) =>
    change(/** @type {CustomEvent<State>} */ (event).detail),
  );
  return (state) => {
    change(state);
    const event = new window.CustomEvent("cutline-change", { bubbles: true, detail: state });
    element.dispatchEvent(event);
  };
}

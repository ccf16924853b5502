const USES_ARROWS = "input:not([type=radio], [type=checkbox]), select, [role=grid] *";

/**
 * A figure keeps the keys while it has the focus, but for these. A clicker's Page Up and Page Down
 * always turn the slide, and so do the left and right arrows after a button or an option.
 */
export function takeKeysFromFigures() {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target, key } = event;
    if (!(target instanceof HTMLElement && target.closest(".cutline"))) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {Record<string, () => void>} */
    const actions = { Escape: () => {}, PageUp: Reveal.prev, PageDown: Reveal.next };
    if (!target.matches(USES_ARROWS)) {
      Object.assign(actions, { ArrowLeft: Reveal.prev, ArrowRight: Reveal.next });
    }
    if (!(key in actions)) return;
    event.stopPropagation();
    event.preventDefault();
    target.blur();
    actions[key]();
  }
  addEventListener("keydown", onKey, true);
}

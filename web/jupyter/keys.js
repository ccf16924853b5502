// A control keeps the keys that move it, and Jupyter keeps the keys that run a cell.

/**
 * Jupyter takes the arrow keys from any control that does not itself ask to keep them.
 * @param {Element} control
 */
function claimKeys(control) {
  control.setAttribute("data-lm-suppress-shortcuts", "true");
  // An ipywidgets slider's handle has no name of its own for a screen reader.
  const name = control.closest(".widget-slider")?.querySelector("label")?.textContent;
  if (name) control.setAttribute("aria-label", name);
}

/**
 * A control can only claim every key, so Shift+Enter and its like are pressed again on the cell.
 * @param {Element} control
 * @param {KeyboardEvent} event
 */
function returnRunKeys(control, event) {
  const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  const cell = /** @type {HTMLElement | null} */ (control.closest(".jp-Cell"));
  if (event.key !== "Enter" || !modified || !cell) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", event));
}

/**
 * @param {HTMLElement} drawing
 * @param {AbortSignal} signal Says that the drawing has been removed.
 */
export function shareKeys(drawing, signal) {
  /**
   * The ipywidgets controls are outside the drawing, so this listens to the whole window.
   * @param {string} type
   * @param {(control: Element, event: any) => void} listener
   */
  function onControls(type, listener) {
    /** @param {Event} event */
    const filtered = (event) => {
      const { target } = event;
      if (target instanceof Element && target.closest(".widget-vbox")?.contains(drawing)) {
        listener(target, event);
      }
    };
    window.addEventListener(type, filtered, { capture: true, signal });
  }
  onControls("focusin", claimKeys);
  onControls("keydown", returnRunKeys);
}

import "./full-screen.css";

const BOX = ".cutline-with-controls";
const [ENTER, LEAVE] = ["Full screen", "Leave full screen"];

/**
 * Some figures have ipywidgets menus above the drawing, and a choice there replaces the drawing.
 * Their Full screen button must enlarge the box that holds both.
 * @param {HTMLElement} drawing
 * @param {AbortSignal} signal Says that the drawing has been removed.
 * @returns {() => void} Gives the button of a new drawing its right label.
 */
export function keepControls(drawing, signal) {
  const button = () =>
    [...drawing.querySelectorAll(".head button")].find(({ textContent }) =>
      [ENTER, LEAVE].includes(textContent),
    );

  function label() {
    const shown = document.fullscreenElement;
    // A new drawing is not yet in its box.
    const enlarged = shown?.matches(BOX) || drawing.contains(shown);
    button()?.replaceChildren(enlarged ? LEAVE : ENTER);
  }

  /** @param {Event} event */
  function toggle(event) {
    const box = /** @type {HTMLElement | null} */ (drawing.closest(BOX));
    if (!box || event.target !== button()) return;
    event.stopPropagation();
    // The style sheet goes with the drawing, and the screen would be black until the next one.
    box.style.background = "var(--jp-layout-color0, Canvas)";
    if (document.fullscreenElement === box) document.exitFullscreen();
    else box.requestFullscreen();
  }

  drawing.addEventListener("click", toggle, { capture: true });
  document.addEventListener("fullscreenchange", label, { signal });
  return label;
}

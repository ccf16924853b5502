import { html } from "../parts/base.js";

/**
 * @typedef {object} Model The state that anywidget shares with Python.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 *
 * @typedef {object} Link The row on show, which an ipywidgets slider can also move.
 * @property {() => number} position
 * @property {(position: number) => void} move
 * @property {(listener: (position: number) => void) => void} onMove
 */

/**
 * Jupyter takes the arrow keys from any control that does not itself ask to keep them.
 * @param {HTMLElement} figure
 * @param {Element} control
 */
function claimKeys(figure, control) {
  if (!control.closest(".widget-vbox")?.contains(figure)) return;
  control.setAttribute("data-lm-suppress-shortcuts", "true");
  // An ipywidgets slider's handle has no name of its own for a screen reader.
  const name = control.closest(".widget-slider")?.querySelector("label")?.textContent;
  if (name) control.setAttribute("aria-label", name);
}

/**
 * Make an anywidget of a figure.
 * @param {(host: HTMLElement, spec: any, link: Link) => void} draw
 */
export function widget(draw) {
  /** @param {{ model: Model, el: HTMLElement }} view */
  function render({ model, el }) {
    if (model.get("library") && !window.Bokeh) {
      document.head.append(html("script", {}, model.get("library")));
    }
    /** @type {(position: number) => void} */
    let follow = () => {};
    /** @type {Link} */
    const link = {
      position: () => model.get("position"),
      onMove(listener) {
        follow = listener;
      },
      move(position) {
        model.set("position", position);
        model.save_changes();
      },
    };
    function redraw() {
      el.replaceChildren(html("style", {}, model.get("sheet")));
      draw(el, model.get("spec"), link);
    }
    model.on("change:spec", redraw);
    model.on("change:position", () => follow(link.position()));
    redraw();

    /** @param {Event} event */
    const onFocus = (event) => claimKeys(el, /** @type {Element} */ (event.target));
    document.addEventListener("focusin", onFocus);
    return () => document.removeEventListener("focusin", onFocus);
  }
  return { render };
}

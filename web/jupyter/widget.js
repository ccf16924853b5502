import { html } from "../parts/base.js";
import { keepControls } from "./full-screen.js";
import { shareKeys } from "./keys.js";

// ipywidgets refers to another widget by this prefix and its id.
const REFERENCE = "IPY_MODEL_";

/**
 * @typedef {object} Model The state that a widget shares with Python.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 *
 * @typedef {object} View The anywidget, whose `drawing` names the model that holds the figure.
 * @property {(name: string) => string} get
 * @property {{ get_model: (id: string) => Promise<Model> }} widget_manager
 *
 * @typedef {object} Link The row on show, which an ipywidgets slider can also move.
 * @property {() => number} position
 * @property {(position: number) => void} move
 * @property {(listener: (position: number) => void) => void} onMove
 */

/**
 * Make an anywidget of a figure.
 * @param {(host: HTMLElement, spec: any, link: Link) => void} draw
 */
export function widget(draw) {
  /** @param {{ model: View, el: HTMLElement }} context */
  async function render({ model: view, el }) {
    const model = await view.widget_manager.get_model(view.get("drawing").replace(REFERENCE, ""));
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
    const removed = new AbortController();
    shareKeys(el, removed.signal);
    const labelButton = keepControls(el, removed.signal);
    function redraw() {
      el.replaceChildren(html("style", {}, view.get("sheet")));
      draw(el, model.get("spec"), link);
      labelButton();
    }
    const followPosition = () => follow(link.position());
    model.on("change:spec", redraw);
    model.on("change:position", followPosition);
    redraw();
    return () => {
      removed.abort();
      model.off("change:spec", redraw);
      model.off("change:position", followPosition);
    };
  }
  return { render };
}

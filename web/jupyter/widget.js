import { html } from "../parts/base.js";
import { keepControls } from "./full-screen.js";
import { shareKeys } from "./keys.js";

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
    const removed = new AbortController();
    shareKeys(el, removed.signal);
    const labelButton = keepControls(el, removed.signal);
    function redraw() {
      el.replaceChildren(html("style", {}, model.get("sheet")));
      draw(el, model.get("spec"), link);
      labelButton();
    }
    model.on("change:spec", redraw);
    model.on("change:position", () => follow(link.position()));
    redraw();
    return () => removed.abort();
  }
  return { render };
}

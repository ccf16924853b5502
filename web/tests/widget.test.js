import assert from "node:assert/strict";
import { test } from "node:test";
import { widget } from "../jupyter/widget.js";

async function rendered() {
  /** @type {Record<string, unknown>} */
  const state = { spec: "first", position: 2 };
  const events = new EventTarget();
  /** @type {unknown[]} */
  const log = [];
  /** @type {import("../jupyter/widget.js").Model} */
  const model = {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    save_changes: () => log.push(`saved ${state.position}`),
    on: (event, listener) => events.addEventListener(event, listener),
    off: (event, listener) => events.removeEventListener(event, listener),
  };
  /** @type {import("../jupyter/widget.js").View} */
  const view = {
    get: (name) => (name === "drawing" ? "IPY_MODEL_7" : ""),
    widget_manager: { get_model: async (id) => (id === "7" ? model : assert.fail(id)) },
  };
  const el = document.createElement("div");
  /** @type {import("../jupyter/widget.js").Link[]} */
  const links = [];
  const remove = await widget((host, spec, link) => {
    host.append(spec);
    links.push(link);
    link.onMove((position) => log.push(`${spec} shows ${position}`));
  }).render({ model: view, el });
  return { model, el, links, log, remove };
}

test("a move in the drawing reaches Python", async () => {
  const { links, log } = await rendered();
  assert.equal(links[0].position(), 2);
  links[0].move(5);
  assert.deepEqual(log, ["first shows 5", "saved 5"]);
});

test("a new spec replaces the drawing, and only the new one follows the slider", async () => {
  const { model, el, log } = await rendered();
  model.set("spec", "second");
  model.set("position", 1);
  assert.equal(el.textContent, "second");
  assert.deepEqual(log, ["second shows 1"]);
});

test("a drawing that has been removed no longer follows Python", async () => {
  const { model, el, log, remove } = await rendered();
  remove();
  model.set("spec", "second");
  model.set("position", 1);
  assert.equal(el.textContent, "first");
  assert.deepEqual(log, []);
});

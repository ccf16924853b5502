import assert from "node:assert/strict";
import { test } from "node:test";
import { widget } from "../jupyter/widget.js";

function rendered() {
  /** @type {Record<string, unknown>} */
  const state = { spec: "first", sheet: "", position: 2 };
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
  };
  const el = document.createElement("div");
  /** @type {import("../jupyter/widget.js").Link[]} */
  const links = [];
  widget((host, spec, link) => {
    host.append(spec);
    links.push(link);
    link.onMove((position) => log.push(`${spec} shows ${position}`));
  }).render({ model, el });
  return { model, el, links, log };
}

test("a move in the drawing reaches Python", () => {
  const { links, log } = rendered();
  assert.equal(links[0].position(), 2);
  links[0].move(5);
  assert.deepEqual(log, ["first shows 5", "saved 5"]);
});

test("a new spec replaces the drawing, and only the new one follows the slider", () => {
  const { model, el, log } = rendered();
  model.set("spec", "second");
  model.set("position", 1);
  assert.equal(el.textContent, "second");
  assert.deepEqual(log, ["second shows 1"]);
});

import { frame, html } from "../parts/base.js";
import { readProgress } from "./progress.js";
import { standing, WORDS } from "./standing.js";
import "./hand-in.css";

/**
 * @typedef {import("./standing.js").Step} Step
 * @typedef {{ source: string, metadata: { nbgrader?: { grade_id: string } } }} Cell
 */

/**
 * The student notebook, with the reader's drafts in place of the starters.
 * @param {{ cells: Cell[] }} notebook
 * @param {Step[]} steps
 * @param {import("./progress.js").Progress["exercises"]} exercises
 */
export function withDrafts(notebook, steps, exercises) {
  const cells = notebook.cells.map((cell) => {
    const step = steps.find(({ name }) => name && name === cell.metadata.nbgrader?.grade_id);
    return { ...cell, source: exercises[step?.storeAs ?? ""]?.draft ?? cell.source };
  });
  return { ...notebook, cells };
}

/**
 * Says where each answer stands, above the button that downloads them.
 * @param {HTMLElement} host
 * @param {import("./exercise.js").Workbook} workbook
 * @param {string[]} elsewhere The answers that have no box.
 * @param {() => void} checkAll
 */
export function handIn(host, { steps, notebookButton }, elsewhere, checkAll) {
  const boxes = steps.filter(({ name }) => name);
  const list = html("ul");
  const summary = html("div", { role: "status" });
  const check = html("button", { type: "button", onclick: checkAll }, "Check every box");
  frame(host, "hand-in", "Hand in").append(
    list,
    summary,
    html("div", { class: "band" }, check, notebookButton()),
  );
  /**
   * @param {string | undefined} name
   * @param {string} state
   * @param {string} words
   */
  const row = (name, state, words) =>
    html("li", { "data-standing": state }, html("code", {}, name), " ", html("span", {}, words));

  return function refresh() {
    const { exercises } = readProgress();
    const states = boxes.map((step) => standing(steps, step, exercises));
    list.replaceChildren(
      ...boxes.map(({ name }, n) => row(name, states[n], WORDS[states[n]])),
      ...elsewhere.map((name) => row(name, "elsewhere", "Left for the notebook")),
    );
    const passing = states.filter((state) => state === "passed").length;
    const words = `Passing now: ${passing} of ${states.length + elsewhere.length}. The download holds the code that is in the boxes, whether or not it passes.`;
    if (summary.textContent !== words) summary.textContent = words;
  };
}

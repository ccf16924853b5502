import { frame, html, write } from "../parts/base.js";
import { readProgress } from "./progress.js";
import { standing, WORDS } from "./standing.js";
import { countWords, inWords } from "./writing.js";
import "./hand-in.css";

/**
 * @typedef {import("./download.js").Notebook} Notebook
 * @typedef {import("./writing.js").Writing} Writing
 */

/**
 * The student notebook, with the reader's drafts in place of the starters.
 * @param {Notebook} notebook
 * @param {(import("./standing.js").Step | Writing)[]} boxes
 * @param {import("./progress.js").Progress["exercises"]} exercises
 * @returns {Notebook}
 */
export function withDrafts(notebook, boxes, exercises) {
  const cells = notebook.cells.map((cell) => {
    const box = boxes.find(({ name }) => name && name === cell.metadata.nbgrader?.grade_id);
    return { ...cell, source: exercises[box?.storeAs ?? ""]?.draft ?? cell.source };
  });
  return { ...notebook, cells };
}

/**
 * What the download holds, and what is left to do after it.
 * @param {{ passing: number, boxes: number, elsewhere: number }} counts
 */
export function summaryOf({ passing, boxes, elsewhere }) {
  const sentences = [];
  if (boxes) {
    sentences.push(`Passing now: ${passing} of the ${boxes} that this page can check.`);
  }
  sentences.push("The download is the student notebook, with all that is in this page's boxes.");
  if (elsewhere) {
    const answers = elsewhere === 1 ? "the other answer" : `the other ${elsewhere} answers`;
    sentences.push(
      `Do ${answers} in that file, and then hand it in.`,
      "If you have already started in a notebook, copy your work from here into that one.",
    );
  } else {
    sentences.push("Hand in that file.");
  }
  return sentences.join(" ");
}

/**
 * Says where each answer stands, above the button that downloads them.
 * @param {HTMLElement} host
 * @param {import("./exercise.js").Workbook} workbook
 * @param {{ writings: Writing[], elsewhere: string[] }} others The answers that it cannot check.
 * @param {() => void} checkAll
 */
export function handIn(host, { steps, notebookButton }, { writings, elsewhere }, checkAll) {
  const boxes = steps.filter(({ name }) => name);
  const list = html("ul");
  const summary = html("div", { role: "status" });
  const check = html("button", { type: "button", onclick: checkAll }, "Check every box");
  frame(host, "hand-in", "Hand in").append(
    list,
    summary,
    html("div", { class: "band" }, boxes.length > 0 && check, notebookButton()),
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
    /** @param {Writing} writing */
    function writtenRow({ name, storeAs }) {
      const count = countWords(exercises[storeAs]?.draft ?? "");
      return count ? row(name, "written", inWords(count)) : row(name, "blank", WORDS.blank);
    }
    list.replaceChildren(
      ...boxes.map(({ name }, n) => row(name, states[n], WORDS[states[n]])),
      ...elsewhere.map((name) => row(name, "elsewhere", "Left for the notebook")),
      ...writings.map(writtenRow),
    );
    const passing = states.filter((state) => state === "passed").length;
    write(summary, summaryOf({ passing, boxes: boxes.length, elsewhere: elsewhere.length }));
  };
}

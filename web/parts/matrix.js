import { CELLS, grouped, html, write } from "./base.js";
import "./matrix.css";

export const OUTCOMES = {
  tp: "true positive",
  fn: "false negative",
  fp: "false positive",
  tn: "true negative",
};

export const mark = (cell) => html("i", { class: `case ${cell}` });
export const spokenCounts = (counts) =>
  CELLS.map((cell) => `${OUTCOMES[cell]}s ${counts[cell]}`).join(", ");

// Truth in rows, prediction in columns, positive first.
export function matrix(names, { predicted = names } = {}) {
  const counts = {};
  const cells = {};
  for (const cell of CELLS) {
    counts[cell] = html("span", { "data-cell": cell });
    const attributes = { class: cell, title: `${OUTCOMES[cell]}s` };
    cells[cell] = html("td", attributes, mark(cell), ` ${cell.toUpperCase()}`, html("b", { class: "count" }, counts[cell]));
  }
  const heading = (scope, word, name) => html("th", { scope }, `${word} `, html("b", {}, name));
  const element = html(
    "table",
    { class: "matrix", "aria-label": "Confusion matrix" },
    html("tr", {}, html("td"), predicted.map((name) => heading("col", "Predicted", name))),
    html("tr", {}, heading("row", "Actually", names[0]), cells.tp, cells.fn),
    html("tr", {}, heading("row", "Actually", names[1]), cells.fp, cells.tn),
  );
  let sizedFor;
  function show(values) {
    for (const cell of CELLS) write(counts[cell], grouped(values[cell]));
    const longest = grouped(CELLS.reduce((sum, cell) => sum + values[cell], 0)).length;
    if (longest === sizedFor) return;
    sizedFor = longest;
    if (longest > 4) element.style.setProperty("--count-size", longest > 6 ? "0.95em" : "1.1em");
  }
  return { element: html("div", { class: "matrix-panel" }, element), cells, show };
}

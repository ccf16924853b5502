import { CELLS, choices, figure, html, uniqueId } from "../parts/base.js";
import { formula } from "../parts/formula.js";
import { mark, matrix } from "../parts/matrix.js";
import "./rates.css";

export function draw(host, { title, names, counts, rates }) {
  const root = figure(host, "cutline-figure rate-figure", title);
  const table = matrix(names);
  table.show(counts);
  const countable = CELLS.every((cell) => Number.isInteger(counts[cell]) && counts[cell] <= 40);
  const roles = {};
  for (const cell of CELLS) {
    const marks = Array.from({ length: countable ? counts[cell] : 0 }, () => mark(cell));
    roles[cell] = html("div", { class: "fine" });
    table.cells[cell].append(html("div", { class: "marks" }, marks), roles[cell]);
  }
  const about = html("div", { class: "column about", "aria-live": "polite" });

  function show(rate) {
    for (const cell of CELLS) {
      const role = rate.part.includes(cell) ? "part" : rate.whole.includes(cell) ? "whole" : "unused";
      table.cells[cell].dataset.role = role;
      roles[cell].textContent = { part: "top and bottom", whole: "bottom only", unused: "not used" }[role];
    }
    const sum = formula(rate);
    sum.show(counts);
    about.replaceChildren(
      html("b", {}, rate.question),
      sum.element,
      html("div", {}, rate.high_is_good ? "High is good." : "Low is good."),
      html("div", {}, rate.other_names && `Also called ${rate.other_names}.`),
    );
  }

  const group = uniqueId();
  const keys = (legend, some) =>
    choices(legend, some.map((rate) => ({ label: rate.short, value: rate, checked: rate === rates[0] })), show, group);
  root.append(
    html("div", { class: "band" }, keys("Given the truth (a row)", rates.slice(0, 4)), keys("Given the prediction (a column)", rates.slice(4))),
    html("div", { class: "band" }, table.element, about),
  );
  show(rates[0]);
}

import { decimal, grouped, html, write } from "./base.js";
import "./formula.css";

const total = (counts, cells) => cells.reduce((sum, cell) => sum + counts[cell], 0);
export const share = (rate, counts) => total(counts, rate.part) / total(counts, rate.whole);

// A rate's fraction, with the current counts inside it. Python says which cells go where.
export function formula(rate) {
  const slots = [];
  const term = (cell) => {
    const slot = html("b");
    slots.push([slot, [cell]]);
    return html("span", { class: `term ${cell}` }, `${cell.toUpperCase()} `, slot);
  };
  function side(cells) {
    if (cells.length < 4) return html("span", {}, cells.map((cell, n) => [n > 0 && " + ", term(cell)]));
    const slot = html("b");
    slots.push([slot, cells]);
    return html("span", {}, "all ", slot);
  }
  const value = html("b", { class: "value", "data-rate": rate.key });
  const over = html("span", { class: "spoken" }, " divided by ");
  const fraction = html("span", { class: "fraction" }, side(rate.part), over, side(rate.whole));
  return {
    element: html(
      "div",
      { class: "formula" },
      html("div", { class: "fine" }, rate.name),
      html("div", { class: "sum" }, fraction, html("span", {}, "= ", value)),
    ),
    show(counts) {
      for (const [slot, cells] of slots) write(slot, grouped(total(counts, cells)));
      write(value, decimal(share(rate, counts)));
    },
  };
}

export function formulas(rates) {
  const all = rates.map(formula);
  return {
    element: html("div", { class: "formulas" }, all.map(({ element }) => element)),
    show: (counts) => all.forEach((one) => one.show(counts)),
  };
}

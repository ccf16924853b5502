import { html } from "./base.js";
import { tiles } from "./tiles.js";
import "./examples.css";

// The cases nearest the line, lowest score on the left. Rank 0 is the highest score.
export function examples(table, names) {
  const indexOf = new Map(table.ranks.map((rank, index) => [rank, index]));
  const [left, right] = [0, 1].map(() => html("div", { class: "side" }));
  const element = html(
    "div",
    { class: "examples", role: "img", "aria-label": "The cases whose scores are nearest the threshold" },
    html("div", { class: "fine" }, "Just below: predicted ", html("b", {}, names[1])),
    html("div", { class: "fine" }, "Just above: predicted ", html("b", {}, names[0])),
    left,
    right,
  );
  const tile = tiles(element, table);
  function example(rank, cells) {
    const index = indexOf.get(rank);
    if (index === undefined) return html("div");
    const cell = cells[table.positive[index]];
    return html("div", { class: `example fine ${cell}`, "data-rank": rank }, tile(index), cell.toUpperCase());
  }
  const slots = Array.from({ length: table.nearest }, (_, n) => n);
  return {
    element,
    show({ tp, fp }) {
      left.replaceChildren(...slots.map((n) => example(tp + fp + table.nearest - 1 - n, ["tn", "fn"])));
      right.replaceChildren(...slots.map((n) => example(tp + fp - 1 - n, ["fp", "tp"])));
    },
  };
}

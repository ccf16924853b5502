import { html, percent, set, svg } from "./base.js";
import "./chart.css";

const UNIT_TICKS = [[0, "0"], [0.5, "0.5"], [1, "1"]];
export const at = (x, y) => ({ cx: percent(x), cy: percent(1 - y) });
export const trace = (points) =>
  points.map(([x, y], n) => `${n ? "L" : "M"}${x.toFixed(4)} ${(1 - y).toFixed(4)}`).join("");

// Axes round a unit square. Marks are placed in percentages, so text keeps its size at any width.
export function chart({ title, x, y, xTicks = UNIT_TICKS, yTicks = UNIT_TICKS }) {
  const lines = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const axes = svg("g");
  const area = svg("svg", { width: "100%", height: "100%", role: "img" }, axes, lines);
  const caption = html("div", { class: "caption fine" }, title);
  // Marks that move have a layer of their own, so that a step does not lay the axes out again.
  const marks = svg("svg", { width: "100%", height: "100%", "aria-hidden": "true" });
  const plot = html("div", { class: "plot" }, area, marks);
  const element = html(
    "div",
    { class: "chart" },
    caption,
    html("div", { class: "y-name fine" }, y),
    plot,
    html("div", { class: "x-name fine" }, x),
  );
  function ticks(across, up) {
    axes.replaceChildren(
      ...across.flatMap(([place, label]) => [
        svg("line", { class: "grid", x1: percent(place), x2: percent(place), y2: "100%" }),
        svg("text", { x: percent(place), y: "100%", dy: "1.25em", "text-anchor": "middle" }, label),
      ]),
      ...up.flatMap(([place, label]) => [
        svg("line", { class: "grid", y1: percent(1 - place), y2: percent(1 - place), x2: "100%" }),
        svg("text", { y: percent(1 - place), dx: "-0.55em", dy: "0.35em", "text-anchor": "end" }, label),
      ]),
    );
  }
  ticks(xTicks, yTicks);
  const describe = (text) => set(area, { "aria-label": text });
  describe(`${title}: ${y} against ${x}`);
  return {
    element,
    plot,
    caption,
    ticks,
    describe,
    path: (kind, points = []) => lines.appendChild(svg("path", { class: kind, d: trace(points) })),
    add: (node) => marks.appendChild(node),
  };
}

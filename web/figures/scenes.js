import { announcer, choices, figure, html, slider, svg, write } from "../parts/base.js";
import { chart, trace } from "../parts/chart.js";
import "./scenes.css";

/**
 * @typedef {import("../parts/chart.js").Point} Point
 * @typedef {import("../parts/chart.js").Tick} Tick
 * @typedef {{ kind: "line" | "dots", name: string, points: Point[] }} Series
 * @typedef {{ title: string, x: string, y: string, ticks: Tick[][] }} Axes
 * @typedef {{ title: string, bars: [name: string, share: number, label: string][] }} Bars
 *
 * @typedef {object} Spec
 * @property {string} title
 * @property {{ name: string, labels: string[], buttons: boolean, start: number }[]} controls
 * @property {{ sentence: string, panels: number[][] }[]} scenes A panel is its series, then itself.
 * @property {any[]} parts
 */

const INKS = 4;
const MANY_DOTS = 60;

/** @param {Bars} panel */
function barPanel({ title, bars }) {
  const rows = bars.map(([name, share, label]) =>
    html(
      "div",
      {},
      html("div", { class: "bar-name" }, html("span", {}, name), html("b", {}, label)),
      html("div", { class: "track" }, html("i", { style: `width: ${100 * share}%` })),
    ),
  );
  return html("div", { class: "bar-panel" }, html("div", { class: "caption" }, title), rows);
}

/**
 * @param {Axes} axes
 * @param {Series[]} series
 * @param {(one: Series) => string} style
 */
function chartPanel({ title, x, y, ticks }, series, style) {
  const plot = chart({ title, x, y, xTicks: ticks[0], yTicks: ticks[1] });
  const isCrowded = series.some(({ kind, points }) => kind === "dots" && points.length > MANY_DOTS);
  for (const one of series) {
    const path = plot.path(style(one), one.points);
    // A dot is a line of no length, with a round or a square end.
    const dots = () => one.points.map((point) => `${trace([point])}h0.0001`).join("");
    if (one.kind === "dots") path.setAttribute("d", dots());
    path.classList.toggle("many", isCrowded);
  }
  return plot.element;
}

/**
 * @param {HTMLElement} host
 * @param {Spec} spec
 */
export function draw(host, { title, controls, scenes, parts }) {
  const root = figure(host, "cutline-figure scenes", title);
  const positions = controls.map(({ start }) => start);
  const inputs = controls.map((control, n) => {
    /** @param {number} position */
    function move(position) {
      positions[n] = position;
      announce(show());
    }
    const keys = control.labels.map((label, value) => ({
      label,
      value,
      checked: value === control.start,
    }));
    return control.buttons ? choices(control.name, keys, move) : slider(control, move).element;
  });

  // A name keeps its colour and its shape in every panel and scene.
  /** @type {Series[]} */
  const named = [...new Map(parts.filter((p) => p.name).map((p) => [p.name, p])).values()];
  /** @param {Series} one */
  const style = ({ kind, name }) =>
    `${kind} ${name ? `ink${named.findIndex((one) => one.name === name) % INKS}` : "plain"}`;
  const key = named.map((one) => {
    const d = one.kind === "line" ? "M0 6h32" : "M16 6h0.01";
    const sample = svg("svg", { viewBox: "0 0 32 12" }, svg("path", { class: style(one), d }));
    return html("span", {}, sample, one.name);
  });

  const band = html("div", { class: "band" });
  const sentence = html("div", { class: "sentence" });
  root.append(html("div", { class: "sliders" }, inputs), band);
  if (key.length) root.append(html("div", { class: "key fine" }, key));
  root.append(sentence);
  const announce = announcer(root);

  function show() {
    const scene = scenes[positions.reduce((n, at, k) => n * controls[k].labels.length + at, 0)];
    const panels = scene.panels.map((numbers) => {
      const series = numbers.map((n) => parts[n]);
      const panel = series.pop();
      return "bars" in panel ? barPanel(panel) : chartPanel(panel, series, style);
    });
    band.replaceChildren(...panels);
    write(sentence, scene.sentence);
    return scene.sentence;
  }
  show();
}

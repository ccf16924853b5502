import { announcer, decimal, figure, grouped, html, set, slider, svg, write } from "../parts/base.js";
import { at, chart, trace } from "../parts/chart.js";
import { rocAxes } from "../parts/roc.js";
import "./calibration.css";

const ticksTo = (end) => [0, 0.5, 1].map((place) => [place, `${place * end}`]);

function reliability(top) {
  const plot = chart({ title: "Reliability diagram", x: "Mean predicted probability", y: "Observed frequency", xTicks: ticksTo(top), yTicks: ticksTo(top) });
  if (top < 1) plot.element.style.setProperty("--tick-width", `${0.8 + 0.5 * `${top / 2}`.length}em`);
  const bars = plot.path("bars-of-doubt");
  plot.path("chance", [[0, 0], [1, 1]]);
  const line = plot.path("line");
  const dots = plot.add(svg("g"));
  return {
    element: plot.element,
    show({ points, sizes }) {
      const most = Math.max(...sizes, ...points.map(([, , size]) => size));
      const placed = points.map(([x, y, size, ...ends]) => [x / top, y / top, size, ...ends.map((end) => end / top)]);
      set(line, { d: trace(placed) });
      set(bars, { d: placed.map(([x, , , ...ends]) => trace(ends.map((end) => [x, end]))).join("") });
      dots.replaceChildren(
        ...placed.map(([x, y, size]) => svg("circle", { class: "bin", ...at(x, y), r: `${0.2 + 0.35 * Math.sqrt(size / most)}em` })),
      );
      const bins = points.map(([x, y, size]) => `${grouped(size)} cases scoring about ${x.toPrecision(2)}: ${y.toPrecision(2)} positive`);
      plot.describe(`Reliability diagram. ${bins.join("; ")}.`);
    },
  };
}

function binSizes(widest) {
  const plot = chart({ title: "Where the scores are", x: "Score", y: "Proportion of cases", xTicks: ticksTo(widest) });
  const bars = plot.path("heights");
  return {
    element: plot.element,
    show({ sizes }) {
      const total = sizes.reduce((sum, size) => sum + size);
      const bar = (size, n) => {
        const [left, right] = [(n + 0.08) / sizes.length, (n + 0.92) / sizes.length];
        return trace([[left, 0], [left, size / total], [right, size / total], [right, 0]]);
      };
      set(bars, { d: sizes.map(bar).join("") });
      plot.describe(`Cases in each bin, from the lowest scores to the highest: ${sizes.map(grouped).join("; ")}.`);
    },
  };
}

function stillCurve(points) {
  const plot = rocAxes();
  set(plot.path("line", points), { "data-roc": "" });
  return plot.element;
}

function measure(key, name, note) {
  const value = html("b", { "data-measure": key });
  return { key, name, value, element: html("div", {}, `${name} `, value, html("div", { class: "fine" }, note)) };
}

export function draw(host, spec) {
  const root = figure(host, "cutline-figure calibration", spec.title);
  const panels = [reliability(spec.top), binSizes(spec.widest)];
  const p = spec.prevalence;
  const baseline = (value) => `Lower is better. Baseline ${decimal(value)}`;
  const measures = [
    measure("brier", "Brier score", baseline(p * (1 - p))),
    measure("logLoss", "Log loss", baseline(-p * Math.log(p) - (1 - p) * Math.log(1 - p))),
    measure("auc", "AUC", "Depends only on the order"),
  ];
  if (spec.rows.length > 1) root.append(slider(spec.slider, (position) => announce(show(position))).element);
  root.append(
    html("div", { class: "band" }, panels.map(({ element }) => element), stillCurve(spec.roc)),
    html("div", { class: "band measures" }, measures.map(({ element }) => element)),
    html("div", { class: "fine" }, `Larger dots hold more cases${spec.least > 1 ? `, and bins of under ${spec.least} are pooled` : ""}. The baseline gives every case the prevalence as its score.`),
  );
  if (spec.certainAndWrong) {
    const words = `Cases wrongly scored exactly 0 or 1: ${grouped(spec.certainAndWrong)}. Strictly the log loss is infinite; their penalty is capped, as in scikit-learn.`;
    root.append(html("div", { class: "caution fine" }, words));
  }
  const announce = announcer(root);

  function show(position) {
    const row = { ...spec.rows[position], auc: spec.auc };
    for (const panel of panels) panel.show(row);
    for (const { key, value } of measures) write(value, decimal(row[key]));
    return measures.map(({ key, name }) => `${name} ${decimal(row[key])}.`).join(" ");
  }
  show(spec.slider.start);
}

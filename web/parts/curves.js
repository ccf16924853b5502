import { decimal, nearest, onDrag, svg } from "./base.js";
import { at, chart } from "./chart.js";
import { rocAxes } from "./roc.js";

// `points` has a point a stop, from the lowest threshold to the highest.
function curve(plot, points, path, { area, areaName, hook, onPick }) {
  if (area !== undefined) {
    plot.path("shade", [[1, 0], ...path, [0, 0]]);
    plot.caption.append(`: ${areaName} ${decimal(area)}`);
  }
  plot.path("line", path);
  const corners = new Map(points.filter(([, y]) => y >= 0).map((point) => [`${point}`, point]));
  if (corners.size <= 25) {
    for (const [x, y] of corners.values()) plot.add(svg("circle", { class: "corner", ...at(x, y) }));
  }
  const point = plot.add(svg("circle", { class: "point", [hook]: "" }));
  if (onPick) {
    onDrag(plot.element, plot.plot, (x, y) =>
      onPick(nearest(points.map((p) => Math.hypot(p[0] - x, p[1] - y)))),
    );
  }
  return {
    ...plot,
    show(_counts, position) {
      const [x, y] = points[position];
      point.style.display = Number.isNaN(y) ? "none" : "";
      if (Number.isNaN(y)) return;
      const { cx, cy } = at(x, y);
      point.setAttribute("cx", cx);
      point.setAttribute("cy", cy);
      point.setAttribute("data-x", x);
      point.setAttribute("data-y", y);
    },
  };
}

export function rocCurve({ tp, fn, fp, tn }, area, onPick) {
  const points = tp.map((_, n) => [fp[n] / (fp[n] + tn[n]), tp[n] / (tp[n] + fn[n])]);
  const plot = rocAxes(area === undefined ? "ROC curve" : "ROC");
  return curve(plot, points, points, { area, areaName: "AUC", hook: "data-roc-point", onPick });
}

export function prCurve({ tp, fn, fp }, area, onPick) {
  const points = tp.map((_, n) => [tp[n] / (tp[n] + fn[n]), tp[n] / (tp[n] + fp[n])]);
  // Steps, as in average precision: each precision holds over the recall that it gained.
  const steps = points.flatMap(([x, y], n) => (y >= 0 ? [[x, y], [points[n + 1][0], y]] : []));
  const plot = chart({ title: area === undefined ? "PR curve" : "PR", x: "Recall", y: "Precision" });
  const prevalence = points[0][1];
  plot.path("chance", [[0, prevalence], [1, prevalence]]);
  return curve(plot, points, steps, { area, areaName: "AP", hook: "data-pr-point", onPick });
}

import { chart } from "./chart.js";

/** The ROC square, with the diagonal that guessing would follow. */
export function rocAxes(title = "ROC curve") {
  const plot = chart({ title, x: "False positive rate", y: "True positive rate" });
  plot.path("chance", [
    [0, 0],
    [1, 1],
  ]);
  return plot;
}

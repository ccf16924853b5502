import assert from "node:assert/strict";
import { test } from "node:test";
import { rocAxes } from "../parts/roc.js";

test("FPR runs across, TPR runs up, and chance rises from corner to corner", () => {
  const { element } = rocAxes("Ours");
  const words = [".caption", ".x-name", ".y-name"].map(
    (n) => element.querySelector(n)?.textContent,
  );
  assert.deepEqual(words, ["Ours", "False positive rate", "True positive rate"]);
  // In SVG, y runs down.
  const diagonal = element.querySelector(".chance")?.getAttribute("d");
  assert.equal(diagonal, "M0.0000 1.0000L1.0000 0.0000");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { placeOf } from "../page/places.js";

test("a term's own bold text comes before a sentence, a heading or a figure", () => {
  const article = document.createElement("article");
  article.innerHTML = `<div class="cutline"><strong>recall</strong></div><h2>Recall and cost</h2>
    <p>Some cost, some luck. <strong>Recall is not all.</strong> It is <strong>recall</strong>.</p>`;
  const found = ["recall", "cost", "some luck", "absent"].map((words) =>
    placeOf(article, words.split(" ")),
  );
  assert.equal(found[0], article.querySelector("p")?.lastElementChild);
  assert.deepEqual(
    found.slice(1).map((node) => node?.tagName),
    ["H2", "P", undefined],
  );
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { withDrafts } from "../workbook/hand-in.js";
import { codeDownTo, digest, standing } from "../workbook/standing.js";

const given = { code: "import math" };
const first = { name: "f", storeAs: "f", code: "starter f", key: "cases" };
const second = { name: "g", storeAs: "homework/g", code: "starter g", key: "cases" };
const steps = [given, first, second];

/** @param {boolean} passed */
function checked(passed) {
  /** @type {Record<string, import("../workbook/progress.js").Entry>} */
  const stored = { "homework/g": { draft: "mine", passed, ...(passed && { passing: "mine" }) } };
  stored["homework/g"].verdict = { of: digest(codeDownTo(steps, second, stored), second), passed };
  return stored;
}

test("a box runs after the given code and the drafts above it, and before those below", () => {
  const stored = { f: { draft: "mine", passed: false }, g: { draft: "another's", passed: true } };
  const code = (/** @type {typeof first} */ last) =>
    codeDownTo(steps, last, stored).map((box) => box.code);
  assert.deepEqual(code(first), ["import math", "mine"]);
  assert.deepEqual(code(second), ["import math", "mine", "starter g"]);
});

test("a verdict stands only beside the code and the cases that it judged", () => {
  assert.equal(standing(steps, second, {}), "blank");
  assert.equal(standing(steps, second, checked(true)), "passed");
  assert.equal(standing(steps, second, checked(false)), "failing");

  const [edited, failedAndEdited] = [checked(true), checked(false)];
  edited["homework/g"].draft = failedAndEdited["homework/g"].draft = "mine ";
  assert.equal(standing(steps, second, edited), "changed");
  assert.equal(standing(steps, second, failedAndEdited), "unchecked");

  const above = { ...checked(true), f: { draft: "sum = 4", passed: false } };
  assert.equal(standing(steps, second, above), "above");
  const revised = { ...second, key: "new cases" };
  assert.notEqual(standing([given, first, revised], revised, checked(true)), "passed");
});

test("a pass from the first edition is kept, and vouches for no code", () => {
  assert.equal(standing(steps, first, { f: { draft: "any", passed: true } }), "earlier");
});

test("the download takes each draft from the exercise's own place", () => {
  const cells = ["f", "g", "h"].map((id) => ({
    source: "starter",
    metadata: { nbgrader: { grade_id: id } },
  }));
  const stored = { g: { draft: "another's", passed: true }, ...checked(true) };
  const sources = withDrafts({ cells }, steps, stored).cells.map(({ source }) => source);
  assert.deepEqual(sources, ["starter", "mine", "starter"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeProgress, parseProgress } from "../workbook/progress.js";

test("only whole progress of a known version is read", () => {
  for (const text of ["null", "[]", '{"version":1,"exercises":{"f":3},"questions":{}}']) {
    assert.throws(() => parseProgress(text), SyntaxError);
  }
  assert.throws(() => parseProgress('{"version":2}'), RangeError);
});

test("an import brings its drafts, and loses no pass and no right answer", () => {
  const own = {
    version: 1,
    exercises: { f: { draft: "right", passed: true, passing: "right" } },
    questions: { q: { answer: "a", right: true } },
  };
  mergeProgress(own, {
    version: 1,
    exercises: { f: { draft: "older", passed: false } },
    questions: { q: { answer: "b", right: false }, r: { answer: "c", right: false } },
  });
  assert.deepEqual(own.exercises.f, { draft: "older", passed: true, passing: "right" });
  assert.deepEqual(
    Object.values(own.questions).map(({ answer }) => answer),
    ["a", "c"],
  );
});

// Where each answer stands. A verdict holds only for the very code that it judged.

/**
 * @typedef {import("./progress.js").Entry} Entry
 *
 * @typedef {object} Step A box, or code that the instructor gives.
 * @property {string} code The starter, or the given code.
 * @property {string} [name] A box's function.
 * @property {string} [storeAs]
 * @property {string} [key] A box's answer key, as JSON.
 *
 * @typedef {{ name: string, code: string }} Code
 * @typedef {"blank" | "unchecked" | "earlier" | "changed" | "above" | "failing" | "passed"} State
 */

/**
 * What Run All would run, as far as this step.
 * @param {Step[]} steps
 * @param {Step} last
 * @param {Record<string, Entry>} exercises
 * @returns {Code[]}
 */
export function codeDownTo(steps, last, exercises) {
  return steps.slice(0, steps.indexOf(last) + 1).map(({ name, storeAs, code }) => ({
    name: name ?? "set-up",
    code: (storeAs ? exercises[storeAs]?.draft : undefined) ?? code,
  }));
}

/**
 * A short name for all that a verdict depends on (64-bit FNV-1a).
 * @param {Code[]} boxes
 * @param {Step} step
 */
export function digest(boxes, step) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify([boxes, step.key]))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/**
 * @param {Step[]} steps
 * @param {Step} step
 * @param {Record<string, Entry>} exercises
 * @returns {State}
 */
export function standing(steps, step, exercises) {
  const { draft = step.code, passed, passing, verdict } = exercises[step.storeAs ?? ""] ?? {};
  if (verdict && verdict.of === digest(codeDownTo(steps, step, exercises), step)) {
    if (verdict.passed) return "passed";
    if (draft !== step.code) return "failing";
  }
  if (draft === step.code) return "blank";
  if (passing !== undefined) return draft === passing ? "above" : "changed";
  // The first edition did not record which code had passed.
  return passed ? "earlier" : "unchecked";
}

/** @type {Record<State, string>} */
export const WORDS = {
  blank: "Not started",
  unchecked: "Not checked",
  earlier: "Passed earlier. Check this code again",
  changed: "Changed since it passed",
  above: "Passed earlier, but its check or the code above has changed. Check again",
  failing: "✗ Fails its check",
  passed: "✓ Passed",
};

// A reader's drafts and answers, kept in this browser only. docs/architecture.md gives the format.
const KEY = "cutline-progress";
const VERSION = 1;

/**
 * @typedef {object} Entry What is stored of one exercise.
 * @property {string} draft
 * @property {boolean} passed Whether it has ever passed.
 * @property {string} [passing] The code that last passed.
 * @property {{ of: string, passed: boolean }} [verdict] The last, and a digest of what it judged.
 *
 * @typedef {object} Progress
 * @property {number} version
 * @property {Record<string, Entry>} exercises
 * @property {Record<string, { answer: string, right: boolean }>} questions
 */

// Each figure in a page has its own copy of this module, and they share this.
window.cutlineProgress ??= { progress: null, fault: "" };
const memory = window.cutlineProgress;

/** @returns {Progress} */
const blank = () => ({ version: VERSION, exercises: {}, questions: {} });

/**
 * @param {any} entries
 * @param {string} field
 */
function eachHasText(entries, field) {
  const isRecord = typeof entries === "object" && entries !== null && !Array.isArray(entries);
  return isRecord && Object.values(entries).every((entry) => typeof entry?.[field] === "string");
}

/**
 * @param {string} text
 * @returns {Progress}
 */
export function parseProgress(text) {
  const found = JSON.parse(text);
  if (found?.version > VERSION) throw new RangeError("It comes from a newer edition of the book.");
  const whole = eachHasText(found?.exercises, "draft") && eachHasText(found.questions, "answer");
  if (!whole || found.version !== VERSION) throw new SyntaxError("Not progress");
  return found;
}

/**
 * Read afresh each time, so that two tabs do not undo each other's work.
 * @returns {Progress}
 */
export function readProgress() {
  if (memory.fault) {
    memory.progress ??= blank();
    return memory.progress;
  }
  try {
    const text = localStorage.getItem(KEY);
    if (text === null) return blank();
    try {
      return parseProgress(text);
    } catch (error) {
      if (error instanceof RangeError) throw error;
      localStorage.setItem(`${KEY}-damaged`, text); // Someone may yet rescue a draft from it.
      localStorage.removeItem(KEY);
      return blank();
    }
  } catch (error) {
    memory.fault =
      error instanceof RangeError
        ? "This browser holds progress from a newer edition of the book, so work here is not saved."
        : "This browser is blocking storage, so your work is lost when you leave the page.";
    return readProgress();
  }
}

/** @param {(progress: Progress) => unknown} change */
export function changeProgress(change) {
  const progress = readProgress();
  memory.progress = progress;
  change(progress);
  try {
    if (!memory.fault) localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    memory.fault = "This browser's storage is full or blocked, so your latest work is not saved.";
  }
}

export const storageFault = () => memory.fault;

/**
 * Listen for what another tab stores, or what was stored while this page waited behind Back.
 * @param {() => void} listener
 */
export function onOutsideChange(listener) {
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

/**
 * Take in an exported file. Its drafts win, but no pass and no right answer is lost.
 * @param {Progress} own
 * @param {Progress} incoming
 */
export function mergeProgress({ exercises, questions }, incoming) {
  for (const [name, entry] of Object.entries(incoming.exercises)) {
    const passed = Boolean(entry.passed || exercises[name]?.passed);
    exercises[name] = { ...exercises[name], ...entry, passed };
  }
  for (const [key, entry] of Object.entries(incoming.questions)) {
    if (!questions[key]?.right) questions[key] = entry;
  }
}

// A reader's drafts and answers, kept in this browser only. docs/architecture.md gives the format.
const KEY = "cutline-progress";
const VERSION = 1;

const memory = (window.cutlineProgress ??= { progress: null, fault: "" });
const blank = () => ({ version: VERSION, exercises: {}, questions: {} });
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export function parseProgress(text) {
  const found = JSON.parse(text);
  if (found?.version > VERSION) throw new RangeError("It comes from a newer edition of the book.");
  const holds = (entries, field) =>
    isRecord(entries) && Object.values(entries).every((entry) => typeof entry?.[field] === "string");
  if (found?.version !== VERSION || !holds(found.exercises, "draft") || !holds(found.questions, "answer")) {
    throw new SyntaxError("Not progress");
  }
  return found;
}

// Read afresh each time, so that two tabs do not undo each other's work.
export function readProgress() {
  if (memory.fault) return (memory.progress ??= blank());
  try {
    const text = localStorage.getItem(KEY);
    try {
      return text === null ? blank() : parseProgress(text);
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

export function changeProgress(change) {
  const progress = (memory.progress = readProgress());
  change(progress);
  try {
    if (!memory.fault) localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    memory.fault = "This browser's storage is full or blocked, so your latest work is not saved.";
  }
}

export const storageFault = () => memory.fault;

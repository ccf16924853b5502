import { frame, html, write } from "../parts/base.js";
import { readProgress, storageFault, storeExercise } from "./progress.js";
import "./writing.css";

/** @typedef {{ name: string, storeAs: string }} Writing An answer that is written in words. */

/** @param {string} text */
export const countWords = (text) => text.split(/\s+/).filter(Boolean).length;

/** @param {number} count */
export const inWords = (count) => (count === 1 ? "1 word" : `${count} words`);

/**
 * A box for a written answer.
 * @param {HTMLElement} host
 * @param {Writing} writing
 * @param {() => void} onEdit
 */
export function writingBox(host, { name, storeAs }, onEdit) {
  const root = frame(host, "boxed cutline-writing", `Written answer ${name}`);
  root.dataset.exercise = name;
  const field = /** @type {HTMLTextAreaElement} */ (html("textarea", { rows: 7 }));
  const status = html("div", { class: "fine" });
  root.append(html("label", {}, html("b", {}, "Your answer"), field), status);
  field.addEventListener("input", () => {
    storeExercise(storeAs, { draft: field.value });
    onEdit();
  });

  return {
    refresh() {
      const draft = readProgress().exercises[storeAs]?.draft ?? "";
      if (field.value !== draft) field.value = draft;
      const kept = "It is kept in this browser, and goes into the download below.";
      write(status, `${inWords(countWords(draft))}. ${storageFault() || kept}`);
    },
  };
}

import { html } from "../parts/base.js";
import { readProgress } from "./progress.js";

export function download(name, value) {
  const url = URL.createObjectURL(new Blob([JSON.stringify(value, null, 1)], { type: "application/json" }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

// The page's student notebook, with the reader's drafts in place of the starters.
export function notebookButton() {
  function onclick() {
    const stored = document.getElementById("student-notebook");
    const notebook = JSON.parse(stored.textContent);
    const { exercises } = readProgress();
    for (const cell of notebook.cells) {
      const { solution, grade_id: name } = cell.metadata.nbgrader ?? {};
      if (solution) cell.source = exercises[name]?.draft ?? cell.source;
    }
    download(stored.dataset.name, notebook);
  }
  return html("button", { type: "button", onclick }, "Download the notebook with my answers");
}

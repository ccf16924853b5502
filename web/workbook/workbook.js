// An exercise page: its boxes, which share one Python, and the hand-in below them.
import { html } from "../parts/base.js";
import { download, siteAddress, withSite } from "./download.js";
import { exerciseBox } from "./exercise.js";
import { handIn, withDrafts } from "./hand-in.js";
import { onOutsideChange, readProgress } from "./progress.js";
import { python } from "./python.js";
import { writingBox } from "./writing.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const page = JSON.parse(all("script#workbook")[0].textContent);
const { file, steps, elsewhere } = page;
/** @type {import("./writing.js").Writing[]} */
const writings = page.writings;
const notebook = withSite(page.notebook, siteAddress());
const { assets, pyodide, numpy } = window.cutlineCourse;
/** @type {import("./python.js").DataFile[]} */
const dataFiles = page.dataFiles;
const files = dataFiles.map(({ name, address }) => ({
  name,
  address: new URL(address, location.href).href,
}));
const newWorker = () => new Worker(`${assets}python-worker.js`, { type: "module" });
const onclick = () =>
  download(file, withDrafts(notebook, [...steps, ...writings], readProgress().exercises));

/** @type {import("./exercise.js").Workbook} */
const workbook = {
  steps,
  run: python(newWorker, { pyodide, numpy, files }),
  notebookButton: () =>
    html("button", { type: "button", onclick }, "Download the notebook with my answers"),
  refresh() {
    for (const box of [...boxes, ...writingBoxes]) box.refresh();
    refreshHandIn();
  },
};
const hosts = all('[data-figure="exercise"]');
const boxes = workbook.steps
  .filter(({ name }) => name)
  .map((step, n) => exerciseBox(hosts[n], step, workbook));
const writingBoxes = all('[data-figure="writing"]').map((host, n) =>
  writingBox(host, writings[n], workbook.refresh),
);
const checkAll = () => {
  for (const box of boxes) box.check();
};
// A page with no boxes has no form either.
const [form] = all('[data-figure="hand-in"]');
const refreshHandIn = form ? handIn(form, workbook, { writings, elsewhere }, checkAll) : () => {};

for (const link of all("a.student-notebook")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    download(file, notebook);
  });
}
onOutsideChange(workbook.refresh);
workbook.refresh();

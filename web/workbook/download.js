import { html } from "../parts/base.js";

/**
 * Offer some JSON as a file. A plain link would not do: from the disk, it opens as text.
 * @param {string} name
 * @param {unknown} value
 */
export function download(name, value) {
  const file = new Blob([JSON.stringify(value, null, 1)], { type: "application/json" });
  const url = URL.createObjectURL(file);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * @typedef {{ id?: string, source: string | string[], metadata: { nbgrader?: { grade_id: string } } }} Cell
 * @typedef {{ cells: Cell[] }} Notebook
 */

/** The address of this book's site, which only the browser may know. */
export const siteAddress = () => new URL("..", window.cutlineCourse.assets).href;

/**
 * The notebook, told where its first cell can get Cutline and its data.
 * @param {Notebook} notebook
 * @param {string} site
 * @returns {Notebook}
 */
export function withSite(notebook, site) {
  const cells = notebook.cells.map((cell) => {
    if (cell.id !== "install-cutline") return cell;
    // A course that gives its own address has filled this in already.
    const source = [cell.source].flat().join("");
    return { ...cell, source: source.replace('site="",', () => `site=${JSON.stringify(site)},`) };
  });
  return { ...notebook, cells };
}

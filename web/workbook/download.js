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

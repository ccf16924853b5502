// A site may be served from anywhere. Put its address into the commands and notebooks that need it.
import { download, siteAddress, withSite } from "../workbook/download.js";

/**
 * @param {Event} event
 * @param {HTMLAnchorElement} link
 */
async function downloadChapter(event, link) {
  event.preventDefault();
  try {
    const notebook = await (await fetch(link.href)).json();
    const name = decodeURIComponent(link.pathname.split("/").at(-1) ?? "");
    download(name, withSite(notebook, siteAddress()));
  } catch {
    location.assign(link.href); // The plain file says in its first cell what to do.
  }
}

addEventListener("DOMContentLoaded", () => {
  for (const place of document.querySelectorAll("[data-site-address]")) {
    place.textContent = siteAddress();
  }
  // A page that is opened from the disk may not read other files.
  if (location.protocol === "file:") return;
  const selector = 'a.chapter-notebook, a.btn-download-source-button[href$=".ipynb"]';
  for (const link of document.querySelectorAll(selector)) {
    link.addEventListener("click", (event) =>
      downloadChapter(event, /** @type {HTMLAnchorElement} */ (link)),
    );
  }
});

import { shrinkToFit } from "./fit.js";
import "./stage.css";

/**
 * Lay a figure out for a room while it is on a slide, or fills a wide screen.
 * @param {HTMLElement} root
 */
export function stage(root) {
  function arrange() {
    const isFull = document.fullscreenElement === root;
    root.classList.toggle("staged", isFull ? innerWidth > innerHeight : !!root.closest(".slide"));
    if (isFull) shrinkToFit(root, 0.6);
  }
  root.addEventListener("fullscreenchange", () => {
    // The window may reach its full size only after this event.
    if (document.fullscreenElement === root) addEventListener("resize", arrange);
    else removeEventListener("resize", arrange);
    arrange();
  });
  // A longer number may need another line.
  root.addEventListener("cutline-change", () => {
    if (document.fullscreenElement === root && root.scrollHeight > root.clientHeight + 1) arrange();
  });
  arrange();
}

import { shrinkToFit } from "../parts/fit.js";

// Below this, a slide's prose is smaller than the 20 px of a figure's labels.
const READABLE = 2 / 3;

/** @param {HTMLElement} slide */
function fit(slide) {
  if (!slide.clientHeight || slide.contains(document.fullscreenElement)) return;
  const size = shrinkToFit(slide, 0.02);
  slide.parentElement?.querySelector(".too-long")?.remove();
  if (size >= READABLE) return;
  const warning = document.createElement("p");
  warning.className = "too-long";
  warning.textContent = `Shrunk to ${Math.round(100 * size)}% to fit. Split this slide with a Sub-Slide cell.`;
  slide.after(warning);
}

/** Shrink each slide that is too long, when it comes into view and whenever its parts change size. */
export function fitSlides() {
  for (const slide of document.querySelectorAll(".slide")) {
    if (!(slide instanceof HTMLElement)) continue;
    // Changing a size from inside an observer is an error, so this waits for the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(slide)));
    for (const part of slide.children) observer.observe(part);
    Reveal.on("slidechanged", () => Reveal.getCurrentSlide().contains(slide) && fit(slide));
    Reveal.on("pdf-ready", () => fit(slide));
  }
}

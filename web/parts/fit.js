/**
 * Lower `--fit` from 1 until all that a box holds is inside it. The box's style says what shrinks.
 * @param {HTMLElement} box
 * @param {number} least
 */
export function shrinkToFit(box, least) {
  for (let fit = 1; ; fit *= 0.97) {
    box.style.setProperty("--fit", `${fit}`);
    const spare = Math.min(box.clientHeight - box.scrollHeight, box.clientWidth - box.scrollWidth);
    if (spare >= -1 || fit <= least) return fit;
  }
}

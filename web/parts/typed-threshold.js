import { html, nearest } from "./base.js";
import { readNumber } from "./numbers.js";
import "./typed-threshold.css";

/**
 * A field that moves the threshold to the stop nearest a typed number, and says if they differ.
 * @param {{ thresholds: string[], labels: string[] }} stops
 * @param {(position: number) => void} move
 */
export function typedThreshold({ thresholds, labels }, move) {
  const stops = thresholds.map(Number);
  const note = html("span", { class: "fine", "aria-live": "polite" });
  const field = html("input", {
    type: "text",
    placeholder: "Type a threshold",
    "aria-label": "Type a threshold",
    onchange() {
      const { value } = readNumber(field.value);
      if (Number.isNaN(value)) {
        note.textContent = field.value.trim() && "Type a number, such as 0.7.";
        return;
      }
      // The last stop is infinity, which is never the nearest.
      const beyond = value > (stops.at(-2) ?? Infinity);
      const within = Math.max(value, stops[0]);
      chosen = beyond ? stops.length - 1 : nearest(stops.map((stop) => Math.abs(stop - within)));
      note.textContent = stops[chosen] === value ? "" : `Nearest stop: ${labels[chosen]}`;
      move(chosen);
    },
  });
  let chosen = -1;
  return {
    element: html("span", { class: "typed" }, note, field),
    /** @param {number} position */
    show(position) {
      if (chosen < 0 || position === chosen) return;
      [chosen, field.value, note.textContent] = [-1, "", ""];
    },
  };
}

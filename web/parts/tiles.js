import { html, uniqueId } from "./base.js";
import "./tiles.css";

// Images are cut from one square sheet, named in one rule so that it is decoded once.
export function tiles(container, { sheet, columns }) {
  const kind = uniqueId();
  container.append(html("style", {}, `.${kind} { background-image: url(${sheet}); }`));
  container.style.setProperty("--columns", columns);
  const offset = (n) => `${(100 * n) / Math.max(columns - 1, 1)}%`;
  return (index) =>
    html("i", {
      class: `tile ${kind}`,
      style: `background-position: ${offset(index % columns)} ${offset(Math.floor(index / columns))}`,
    });
}

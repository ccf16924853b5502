import { html } from "../parts/base.js";

const INDENT = "    ";

// A plain text area, so that Tab leaves it and phones and screen readers treat it as usual.
export function editor(label, onCheck) {
  const area = html("textarea", {
    "aria-label": label,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
  });
  const fit = () => (area.rows = Math.min(area.value.split("\n").length + 1, 30));
  // Unlike setting the value, this can be undone.
  function replace(start, end, text) {
    area.focus();
    area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  area.addEventListener("input", fit);
  area.addEventListener("keydown", (event) => {
    const { value, selectionStart: start, selectionEnd: end } = area;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    const before = value.slice(lineStart, start);
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (event.isComposing) return;
    if (event.key === "Enter" && command) {
      onCheck();
    } else if (event.key === "Enter") {
      replace(start, end, `\n${before.match(/^ */)[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
    } else if (event.key === "Backspace" && start === end && /^( {4})+$/.test(before)) {
      replace(start - INDENT.length, end, "");
    } else if (command && ["[", "]"].includes(event.key)) {
      const lineEnd = `${value}\n`.indexOf("\n", end);
      const lines = value.slice(lineStart, lineEnd);
      const shifted = event.key === "]" ? lines.replace(/^/gm, INDENT) : lines.replace(/^ {1,4}/gm, "");
      if (shifted !== lines) replace(lineStart, lineEnd, shifted);
      if (start !== end) area.setSelectionRange(lineStart, lineStart + shifted.length);
    } else {
      return;
    }
    event.preventDefault();
  });

  return {
    area,
    load(text) {
      area.value = text;
      fit();
    },
    replaceAll: (text) => replace(0, area.value.length, text),
  };
}

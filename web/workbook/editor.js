import { html, uniqueId } from "../parts/base.js";
import "./editor.css";

/**
 * A CodeMirror for Python, which the site loads as a script of its own.
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {{ onEdit: (code: string) => void, onCheck: () => void }} listeners
 */
export function editor(parent, label, { onEdit, onCheck }) {
  const help = html(
    "div",
    { class: "keys fine", id: uniqueId() },
    "Ctrl+Enter checks. Tab indents. To leave the editor, press Escape and then Tab.",
  );
  let leaving = false;
  const mirror = CodeMirror(parent, {
    mode: "python",
    theme: "cutline",
    lineNumbers: true,
    lineWrapping: true,
    indentUnit: 4,
    // A screen reader and a phone's keyboard can then work on the real text, all of it.
    inputStyle: "contenteditable",
    viewportMargin: Infinity,
    screenReaderLabel: label,
    extraKeys: {
      "Ctrl-Enter": onCheck,
      "Cmd-Enter": onCheck,
      "Shift-Enter": onCheck,
      Tab: "indentMore",
      "Shift-Tab": "indentLess",
      Backspace() {
        const { line, ch } = mirror.getCursor();
        const inIndent = /^( {4})+$/.test(mirror.getLine(line).slice(0, ch));
        if (!inIndent || mirror.somethingSelected()) return CodeMirror.Pass;
        mirror.replaceRange("", { line, ch: ch - 4 }, { line, ch }, "+delete");
      },
    },
  });
  // A line that wraps stays under its own indent, which in Python has a meaning.
  mirror.on("renderLine", (_, { text }, element) => {
    const hang = `${text.search(/\S|$/) + 2}ch`;
    Object.assign(element.style, { textIndent: `-${hang}`, paddingLeft: `calc(4px + ${hang})` });
  });
  parent.append(help);
  const field = mirror.getInputField();
  field.setAttribute("role", "textbox");
  field.setAttribute("aria-multiline", "true");
  field.setAttribute("aria-describedby", help.id);

  mirror.on("keydown", (_, event) => {
    // This flag makes CodeMirror leave the key to the browser.
    if (leaving && event.key === "Tab") Object.assign(event, { codemirrorIgnore: true });
    if (event.key !== "Shift") leaving = event.key === "Escape";
  });
  mirror.on("blur", () => {
    leaving = false;
  });
  mirror.on("changes", (_, changes) => {
    if (changes.some(({ origin }) => origin !== "setValue")) onEdit(mirror.getValue());
  });

  return {
    /**
     * Show this code without reporting an edit. Undo brings back what it replaces.
     * @param {string} code
     */
    show(code) {
      if (mirror.getValue() === code) return;
      const isFirst = mirror.getValue() === "" && mirror.isClean();
      const cursor = mirror.getCursor();
      mirror.setValue(code);
      mirror.setCursor(cursor, undefined, { scroll: false });
      if (isFirst) mirror.clearHistory();
    },
  };
}

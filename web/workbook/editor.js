import { html, uniqueId } from "../parts/base.js";
import "./editor.css";

const BACKSPACE = 8;

/**
 * A phone's keyboard composes each word on the screen, and CodeMirror 5 reads it from there late,
 * or not until the next key. Have it read the word before anything depends on the code.
 * @param {CodeMirror.Editor} mirror
 */
function keepUpWithPhoneKeyboard(mirror) {
  const { input } = /** @type {any} */ (mirror).display; // No public method reads the screen.
  const field = mirror.getInputField();
  function readNow() {
    const isMidWord = input.composing && !input.composing.done;
    if (input.readDOMTimeout === null || isMidWord) return;
    input.composing = null;
    input.pollContent();
  }
  field.addEventListener("compositionend", () => input.readFromDOMSoon());
  field.addEventListener("blur", readNow);
  // This comes before CodeMirror's own listener, which would misplace the caret.
  field.addEventListener("keydown", ({ key }) => key === "Enter" && readNow(), { capture: true });
}

/**
 * A phone's Backspace comes as an edit and not as a key. Left to Chromium, that edit garbles the
 * next word, so give it to CodeMirror as the key.
 * @param {CodeMirror.Editor} mirror
 */
function takePhoneBackspace(mirror) {
  const { display, triggerOnKeyDown } = /** @type {any} */ (mirror);
  mirror.getInputField().addEventListener("beforeinput", (event) => {
    const hasUnreadText = display.input.composing || display.input.readDOMTimeout !== null;
    if (event.inputType !== "deleteContentBackward" || !event.cancelable || hasUnreadText) return;
    event.preventDefault();
    display.input.pollSelection(); // The keyboard may just have selected what it wants deleted.
    triggerOnKeyDown.call(mirror, new KeyboardEvent("keydown", { keyCode: BACKSPACE }));
  });
}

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
  keepUpWithPhoneKeyboard(mirror);
  takePhoneBackspace(mirror);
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

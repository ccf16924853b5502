import { frame, html, write } from "../parts/base.js";
import { notebookButton } from "./download.js";
import { editor } from "./editor.js";
import { changeProgress, readProgress, storageFault } from "./progress.js";
import { runPython } from "./python.js";
import "./exercise.css";

export function draw(host, { name, starter, table }) {
  const root = frame(host, "boxed cutline-exercise", `Exercise ${name}`);
  root.dataset.exercise = name;
  const code = editor(`Your code for ${name}`, () => run(table));
  const badge = html("b", { class: "badge-passed" });
  const warning = html("div", { class: "fine" });
  const printed = html("pre", { class: "printed", tabindex: 0, role: "group", "aria-label": "Printed output" });
  const result = html("div", { class: "result", role: "status" });

  function showSaved() {
    write(badge, readProgress().exercises[name]?.passed ? "✓ Passed" : "");
    warning.textContent = storageFault();
  }
  function save(passed = false) {
    changeProgress(({ exercises }) => {
      exercises[name] = { draft: code.area.value, passed: passed || Boolean(exercises[name]?.passed) };
    });
    showSaved();
  }

  let busy = false;
  async function run(cases) {
    if (busy) return;
    busy = true;
    const wait = (words) => result.replaceChildren(html("progress", { "aria-label": "Working" }), ` ${words}`);
    result.dataset.state = "busy";
    printed.textContent = "";
    wait("Waiting for Python…");
    const { passed, message, output = "", unavailable } = await runPython(code.area.value, cases, wait);
    busy = false;
    const quiet = output ? "It ran." : `It ran, and printed nothing. Add a line that calls ${name}, or press Check.`;
    const [diagnosis, ...example] = (message || quiet).split("\n");
    const words = diagnosis.split("`").map((part, n) => (n % 2 ? html("code", {}, part) : part));
    printed.textContent = output;
    result.dataset.state = unavailable ? "unavailable" : ({ true: "passed", false: "failed" }[passed] ?? "ran");
    result.replaceChildren(
      html("div", {}, html("div", {}, words), example.length > 0 && html("pre", {}, example.join("\n")), unavailable && notebookButton()),
    );
    if (passed) save(true);
  }

  const button = (label, onclick) => html("button", { type: "button", onclick }, label);
  root.append(
    code.area,
    html(
      "div",
      { class: "buttons" },
      button("Run", () => run("")),
      button("Check", () => run(table)),
      button("Start again", () => code.replaceAll(starter)),
      badge,
      html("span", { class: "keys fine" }, "Ctrl+Enter checks. Ctrl+] indents."),
    ),
    printed,
    result,
    warning,
  );
  code.load(readProgress().exercises[name]?.draft ?? starter);
  code.area.addEventListener("input", () => save());
  showSaved();
}

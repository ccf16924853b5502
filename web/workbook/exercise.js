import { frame, html, prose, write } from "../parts/base.js";
import { editor } from "./editor.js";
import { readProgress, storageFault, storeExercise } from "./progress.js";
import { codeDownTo, digest, standing, WORDS } from "./standing.js";
import "./exercise.css";

/**
 * @typedef {object} Workbook What the boxes of a page share.
 * @property {import("./standing.js").Step[]} steps
 * @property {ReturnType<typeof import("./python.js").python>} run
 * @property {() => void} refresh Make every box, and the hand-in, follow what is stored.
 * @property {() => HTMLElement} notebookButton
 */

/**
 * The first line as a sentence, in which backticks mark code, and any more as they are.
 * @param {string} message
 * @param {string} [lead]
 */
function explanation(message, lead = "") {
  const [sentence, ...details] = message.split("\n");
  return html(
    "div",
    {},
    html("div", {}, prose(lead + sentence)),
    details.length > 0 && html("pre", { tabindex: 0 }, details.join("\n")),
  );
}

/**
 * One box: an editor, its buttons and its verdict.
 * @param {HTMLElement} host
 * @param {import("./standing.js").Step} step
 * @param {Workbook} workbook
 */
export function exerciseBox(host, step, workbook) {
  const { name = "", storeAs = "", key = "", code: starter } = step;
  host.replaceChildren();
  const root = frame(host, "boxed cutline-exercise", `Exercise ${name}`);
  root.dataset.exercise = name;
  const code = editor(root, `Your code for ${name}`, { onEdit: save, onCheck: () => run(key) });
  const badge = html("b", { class: "standing" });
  const warning = html("div", { class: "fine" });
  const printed = html("pre", {
    class: "printed",
    tabindex: 0,
    role: "group",
    "aria-label": "Printed output",
  });
  const result = html("div", { class: "result", role: "status" });
  const stored = () => readProgress().exercises[storeAs];
  const current = () => codeDownTo(workbook.steps, step, readProgress().exercises);
  let resultIsOf = "";
  let latestRun = 0;

  /** @param {Partial<import("./progress.js").Entry>} change */
  function store(change) {
    storeExercise(storeAs, change);
    workbook.refresh();
  }
  /** @param {string} draft */
  function save(draft) {
    store({ draft });
  }
  /**
   * @param {string} draft
   * @param {string} question
   */
  function replace(draft, question) {
    const now = stored()?.draft ?? starter;
    if ([starter, draft].includes(now) || confirm(question)) save(draft);
  }

  /** @param {string} answerKey */
  async function run(answerKey) {
    const boxes = current();
    const [turn, of] = [++latestRun, digest(boxes, step)];
    /** @param {string} words */
    const onStatus = (words) => {
      if (turn !== latestRun || result.textContent === ` ${words}`) return;
      result.replaceChildren(html("progress", { "aria-label": "Working" }), ` ${words}`);
    };
    /** @param {string} text */
    const onOutput = (text) => turn === latestRun && printed.append(text);
    result.dataset.state = "busy";
    printed.replaceChildren();
    onStatus("Waiting for Python…");
    const reply = await workbook.run({ boxes, key: answerKey }, { onStatus, onOutput });
    if (turn === latestRun) {
      resultIsOf = of;
      showReply(reply, boxes);
    }
    if (!answerKey || reply.unavailable) return workbook.refresh();
    const verdict = { of, passed: Boolean(reply.passed) };
    store(reply.passed ? { verdict, passed: true, passing: boxes.at(-1)?.code } : { verdict });
  }

  /**
   * @param {import("./python.js").Reply} reply
   * @param {import("./standing.js").Code[]} boxes
   */
  function showReply({ passed, message, faults = [], unavailable }, boxes) {
    const quiet = printed.textContent
      ? "It ran."
      : `It ran, and printed nothing. Add a line that uses \`${name}\`, or press Check.`;
    const asides = faults.map((fault, n) => {
      const where = n === boxes.length - 1 ? "this box" : `the box \`${boxes[n].name}\` above`;
      return fault && html("div", { class: "aside" }, explanation(fault, `Also, in ${where}: `));
    });
    const verdict = passed ? "passed" : passed === false ? "failed" : "ran";
    result.dataset.state = unavailable ? "unavailable" : verdict;
    result.replaceChildren(
      html(
        "div",
        {},
        explanation(message || quiet),
        asides,
        unavailable && workbook.notebookButton(),
      ),
    );
  }

  /**
   * @param {string} label
   * @param {() => unknown} onclick
   */
  const button = (label, onclick) => html("button", { type: "button", onclick }, label);
  const restore = button("Restore the code that passed", () =>
    replace(stored()?.passing ?? starter, "Replace this draft with the code that last passed?"),
  );
  const restart = button("Start again", () =>
    replace(starter, "Replace your code in this box with the starter?"),
  );
  root.append(
    html(
      "div",
      { class: "buttons" },
      button("Run", () => run("")),
      button("Check", () => run(key)),
      badge,
      html("span", { class: "replacing" }, restore, restart),
    ),
    printed,
    result,
    warning,
  );

  return {
    check: () => run(key),
    refresh() {
      const { exercises } = readProgress();
      const { draft = starter, passing } = exercises[storeAs] ?? {};
      const state = standing(workbook.steps, step, exercises);
      code.show(draft);
      badge.dataset.standing = state;
      write(badge, ["blank", "unchecked"].includes(state) ? "" : WORDS[state]);
      restore.hidden = typeof passing !== "string" || passing === draft;
      warning.textContent = storageFault();
      const isStale = resultIsOf && resultIsOf !== digest(current(), step);
      if (isStale && result.dataset.state !== "busy") {
        // A failing case stays in view, since the student is working from it.
        const kept = result.dataset.state === "failed" ? [...result.children] : [];
        const lead = "Your code has changed. This was said of the earlier code:";
        result.replaceChildren(...kept);
        if (kept.length) result.prepend(html("b", { class: "fine" }, lead));
        result.dataset.state = "stale";
        resultIsOf = "";
      }
    },
  };
}

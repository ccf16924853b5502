import { frame, html, uniqueId } from "../parts/base.js";
import { changeProgress, onOutsideChange, readProgress } from "../workbook/progress.js";
import "./question.css";

// Reads 0.46, 0,46, 46% and 6/13, and 9,500 as a count.
function readNumber(text) {
  const plain = (part) => {
    const digits = /^[1-9]\d{0,2}(,\d{3})+$/.test(part) ? part.replaceAll(",", "") : part.replace(",", ".");
    return digits === "" ? NaN : Number(digits);
  };
  const typed = text.replace(/\s/g, "");
  if (typed.endsWith("%")) return plain(typed.slice(0, -1)) / 100;
  const parts = typed.split("/").map(plain);
  return parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
}

// Text between backticks is code.
const prose = (text) => text.split("`").map((part, n) => (n % 2 ? html("code", {}, part) : part));

function choiceField({ options }) {
  const name = uniqueId();
  const inputs = options.map(() => html("input", { type: "radio", name }));
  return {
    nodes: options.map(({ label }, n) => html("label", { class: "option" }, inputs[n], html("span", {}, prose(label)))),
    read: () => options[inputs.findIndex((input) => input.checked)] ?? { why: "Pick an answer first." },
    answer: () => options[inputs.findIndex((input) => input.checked)].label,
    enter: (answer) => inputs.forEach((input, n) => (input.checked = options[n].label === answer)),
  };
}

function numberField({ options, tolerance, hint }) {
  const input = html("input", { type: "text", "aria-label": "Your answer", autocomplete: "off" });
  return {
    nodes: [input],
    read() {
      const value = readNumber(input.value);
      if (!Number.isFinite(value)) return { why: "Type a number, such as 12, 0.25, 25% or 1/4." };
      const near = (typed) => options.find((option) => Math.abs(option.value - typed) <= tolerance);
      if (!near(value) && value > 1 && near(value / 100)) return { why: "If that is a percentage, add the % sign." };
      return near(value) ?? { right: false, why: hint };
    },
    answer: () => input.value,
    enter: (answer) => (input.value = answer),
  };
}

export function draw(host, spec) {
  const root = frame(host, "boxed cutline-question", "Quick question");
  const field = "tolerance" in spec ? numberField(spec) : choiceField(spec);
  const feedback = html("div", { class: "feedback", role: "status" });

  // Only the book remembers answers. A deck must ask afresh each time.
  const remembers = Boolean(window.cutlineCourse);
  let shown;

  function respond({ right, why }) {
    const verdict = { true: "Right. ", false: "Not quite. " }[right];
    feedback.dataset.right = right ?? "";
    feedback.replaceChildren(html("span", {}, verdict && html("b", {}, verdict), prose(why)));
  }
  function check() {
    const reply = field.read();
    respond(reply);
    if (remembers && "right" in reply) {
      shown = field.answer();
      changeProgress(({ questions }) => (questions[spec.key] = { answer: shown, right: reply.right }));
    }
  }
  function reveal() {
    const answer = spec.options.find(({ right }) => right);
    field.enter(answer.label);
    respond(answer);
    feedback.querySelector("b").textContent = "Answer. ";
  }

  const onkeydown = (event) => event.key === "Enter" && check();
  root.append(
    html("div", { class: "eyebrow fine" }, "Quick question"),
    html("fieldset", { onkeydown }, html("legend", {}, prose(spec.title)), field.nodes),
    html(
      "div",
      { class: "buttons" },
      html("button", { type: "button", onclick: check }, "Check"),
      html("button", { type: "button", class: "reveal-answer", onclick: reveal }, "Show the answer"),
    ),
    feedback,
  );
  function follow() {
    const stored = readProgress().questions[spec.key]?.answer;
    if (stored === shown) return;
    shown = stored;
    field.enter(stored ?? "");
    if (stored === undefined) feedback.replaceChildren();
    else respond(field.read());
  }
  if (remembers) {
    follow();
    onOutsideChange(follow);
  }
}

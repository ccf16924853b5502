// What every figure shares. Text only ever enters the page as text nodes.
import { shared } from "./shared.js";
import { stage } from "./stage.js";
import "./colours.css";
import "./base.css";

export const CELLS = ["tp", "fn", "fp", "tn"];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(3).filter((child) => child || child === 0));
  return node;
}

// After Back, a browser would put an input's old value back without telling the figure.
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), tag === "input" ? { autocomplete: "off", ...attributes } : attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const set = (node, attributes) => fill(node, attributes, []);

// Changing a text node in place is much cheaper than replacing it, and a step changes dozens.
export function write(node, text) {
  const words = node.firstChild ?? node.appendChild(new Text());
  if (words.data !== text) words.data = text;
}

// Text between backticks is code.
export const prose = (text) => text.split("`").map((part, n) => (n % 2 ? html("code", {}, part) : part));

export const uniqueId = () => `cutline-${Math.random().toString(36).slice(2)}`;
export const percent = (share) => `${(100 * share).toFixed(3)}%`;
export const decimal = (value) => (Number.isFinite(value) ? value.toFixed(3) : "undefined");
const grouping = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
// Intl is slow, and a step writes two dozen counts, so whole numbers are grouped here.
export function grouped(count) {
  if (!Number.isSafeInteger(count) || count < 0) return grouping.format(count);
  if (count < 1000) return String(count);
  return `${grouped(Math.floor(count / 1000))},${String(count % 1000).padStart(3, "0")}`;
}

export function frame(host, kind, label) {
  const root = html("div", {
    class: `cutline ${kind}`,
    role: "group",
    "aria-label": label,
    // Otherwise a slide deck would act on the arrow keys too.
    onkeydown: (event) => event.key !== "Escape" && event.stopPropagation(),
  });
  return host.appendChild(root);
}

export function figure(host, kind, title) {
  const root = frame(host, `boxed ${kind}`, title);
  const toggle = () => (document.fullscreenElement === root ? document.exitFullscreen() : root.requestFullscreen());
  const button = html("button", { type: "button", class: "fine enlarger", onclick: toggle }, "Full screen");
  root.addEventListener("fullscreenchange", () => {
    write(button, document.fullscreenElement === root ? "Leave full screen" : "Full screen");
  });
  stage(root);
  root.append(html("div", { class: "head" }, html("span", { class: "title" }, title), document.fullscreenEnabled && button));
  return root;
}

// A slider over the rows of a table, with a label for each.
export function slider({ name, labels, start, speak = (position) => labels[position] }, onMove) {
  const input = html("input", { type: "range", min: 0, max: labels.length - 1, step: 1 });
  const readout = html("span", { class: "readout", "aria-hidden": "true" });
  const widest = Math.max(...labels.map((label) => label.length));
  readout.style.minWidth = `${widest}ch`;
  const control = {
    element: html("label", { class: "slider" }, html("span", {}, name), input, readout),
    position: () => Number(input.value),
    show(position, spoken = speak(position)) {
      if (control.position() !== position) input.value = position;
      write(readout, labels[position]);
      input.setAttribute("aria-valuetext", spoken);
    },
    // Whatever else moves the slider, such as a drag in a plot, calls this.
    move: shared(input, (position) => {
      control.show(position);
      onMove(position);
    }),
  };
  input.addEventListener("input", () => control.move(control.position()));
  // Safari does not focus a slider that is clicked, so the arrow keys would not reach it.
  input.addEventListener("click", () => input.focus({ preventScroll: true }));
  control.show(start);
  return control;
}

// Radio buttons that look like a row of keys.
export function choices(legend, options, onPick, group = uniqueId()) {
  const keys = options.map(({ label, checked }, n) => {
    const input = html("input", { type: "radio", name: group, onchange: () => pick(n) });
    input.checked = Boolean(checked);
    return html("label", {}, input, html("span", {}, label));
  });
  const element = html("fieldset", { class: "choices" }, html("legend", {}, legend), keys);
  const pick = shared(element, (n) => {
    keys[n].firstChild.checked = true;
    onPick(options[n].value);
  });
  return element;
}

// Tells a screen reader what changed, once the reader pauses.
export function announcer(root) {
  const region = html("div", { class: "spoken", role: "status" });
  root.append(region);
  let timer;
  return (text) => {
    clearTimeout(timer);
    timer = setTimeout(() => (region.textContent = text), 400);
  };
}

// Reports where in `area` a click or drag is, from (0, 0) at bottom left to (1, 1).
export function onDrag(surface, area, listener) {
  const report = (event) => {
    const box = area.getBoundingClientRect();
    listener((event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height);
  };
  surface.classList.add("draggable");
  set(surface, { "data-prevent-swipe": "" });
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    // A finger may be starting to scroll, so wait to see what it does.
    if (event.pointerType !== "touch") report(event);
  });
  for (const type of ["pointermove", "pointerup"]) {
    surface.addEventListener(type, (event) => {
      if (surface.hasPointerCapture(event.pointerId)) report(event);
    });
  }
}

// The index of the smallest distance; of equals, the last.
export function nearest(distances) {
  return distances.lastIndexOf(Math.min(...distances.filter(Number.isFinite)));
}

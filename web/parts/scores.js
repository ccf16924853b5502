import { grouped, html, nearest, onDrag, percent, write } from "./base.js";
import { mark } from "./matrix.js";
import "./scores.css";

const LANES = [["tp", "fn"], ["fp", "tn"]];

function dotLane(dots, [flagged, unflagged]) {
  const marks = dots.map(([place, level]) => {
    const dot = mark(unflagged);
    dot.style.cssText = `left: ${percent(place)}; --level: ${level}`;
    return dot;
  });
  return {
    nodes: marks,
    levels: Math.max(...dots.map(([, level]) => level + 1)),
    // The dots come highest score first, so the count says which are flagged.
    show: (counts) =>
      marks.forEach((dot, n) => (dot.className = `case ${n < counts[flagged] ? flagged : unflagged}`)),
  };
}

function barLane(bars, cells) {
  const tallest = Math.max(...bars);
  const [right, left] = cells.map((cell) =>
    html(
      "div",
      { class: `bars ${cell}` },
      bars.map((count) =>
        html("i", { style: `height: ${percent(Math.sqrt(count / tallest))}`, class: count ? "" : "empty" }),
      ),
    ),
  );
  // A new clip on the bars themselves would paint every bar again.
  const clip = html("div", { class: "bar-area" }, right);
  return {
    nodes: [html("div", { class: "bar-area" }, left), clip],
    show(_counts, place) {
      const cut = (place * (bars.length - 1)) / bars.length;
      // The solid bars hide the pale ones beneath them, so only they need a clip.
      clip.style.clipPath = `inset(0 0 0 ${percent(cut)})`;
    },
  };
}

// The scores of the two classes, one above the other, with the threshold's line through them.
export function scores({ dots, bars, ticks }, names, places, onPick) {
  const lanes = LANES.map((cells, n) => {
    const lane = dots ? dotLane(dots[n], cells) : barLane(bars[n], cells);
    const element = html("div", { class: "lane" }, lane.nodes);
    if (dots) element.style.setProperty("--levels", lane.levels);
    const tallies = cells.map(() => html("b"));
    const tally = (side) => html("span", {}, mark(cells[side]), ` ${cells[side].toUpperCase()} `, tallies[side]);
    const name = html("span", { class: "name" }, "Actually ", html("b", {}, names[n]));
    const legend = html("div", { class: "legend-row fine" }, html("div", { class: "legend" }, tally(1), name, tally(0)));
    return { ...lane, element, legend, tallies, cells };
  });
  const line = html("div", { class: "cut" }, html("div", { class: "pennant" }));
  const field = html("div", { class: "field" }, lanes[0].element, lanes[1].element, line);
  const axis = html(
    "div",
    { class: "ticks fine" },
    ticks.map(([place, label]) => html("span", { style: `left: ${percent(place)}` }, label)),
  );
  const element = html(
    "div",
    { class: `scores ${dots ? "dotted" : ""}`, role: "img", "aria-label": "The scores of each class, cut by the threshold" },
    lanes[0].legend,
    field,
    lanes[1].legend,
    axis,
    html("div", { class: "axis-name fine" }, bars ? "Score (bar height is √count)" : "Score"),
  );
  onDrag(element, field, (x) => onPick(nearest(places.map((place) => Math.abs(place - x)))));
  return {
    element,
    show(counts, position) {
      line.style.left = percent(places[position]);
      for (const lane of lanes) {
        lane.show(counts, places[position]);
        lane.cells.forEach((cell, n) => write(lane.tallies[n], grouped(counts[cell])));
      }
    },
  };
}

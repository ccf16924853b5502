import { announcer, choices, decimal, figure, grouped, html, set, write } from "../parts/base.js";
import { formulas, share } from "../parts/formula.js";
import { matrix, spokenCounts } from "../parts/matrix.js";
import { shared } from "../parts/shared.js";
import { tiles } from "../parts/tiles.js";
import "./classes.css";

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -Infinity], End: [0, Infinity] };

// Truth in rows. One cell at a time is in the tab order, and the arrow keys move it.
function classGrid({ names, counts }, onPick) {
  const worst = Math.max(1, ...counts.flatMap((row, r) => row.filter((_, c) => c !== r)));
  const within = (n) => Math.min(Math.max(n, 0), names.length - 1);
  const cells = counts.map((row, r) =>
    row.map((count, c) => {
      const onkeydown = (event) => {
        const move = MOVES[event.key];
        if (!move) return;
        event.preventDefault();
        cells[within(r + move[0])][within(c + move[1])].focus();
      };
      const style = r === c ? "" : `--depth: ${(count / worst).toFixed(2)}`;
      return html("td", { style, onkeydown, onfocus: () => onPick(r, c), onclick: () => onPick(r, c) }, grouped(count));
    }),
  );
  const table = html(
    "table",
    { class: "class-grid fine", role: "grid", "aria-label": "Confusion matrix, with the actual class in rows" },
    html("tr", {}, html("td"), names.map((name) => html("th", { scope: "col" }, name))),
    cells.map((row, r) => html("tr", {}, html("th", { scope: "row" }, names[r]), row)),
  );
  const each = (change) => cells.forEach((row, r) => row.forEach((cell, c) => change(cell, r, c)));
  const axis = (kind, name) => html("div", { class: `${kind} fine` }, name);
  return {
    element: html("div", { class: "whole grows" }, axis("across", "Predicted"), axis("down", "Actually"), table),
    choose: (row, column) =>
      each((cell, r, c) => {
        const chosen = r === row && c === column;
        set(cell, { tabindex: chosen ? 0 : -1, "aria-selected": chosen });
      }),
    fold: (positive) =>
      each((cell, r, c) => {
        const outcome = r === positive ? (c === positive ? "tp" : "fn") : c === positive ? "fp" : "tn";
        cell.className = positive >= 0 ? outcome : r === c ? "diagonal" : "mistake";
      }),
  };
}

export function draw(host, spec) {
  const { names, counts, examples } = spec;
  const root = figure(host, "cutline-figure classes", spec.title);
  const pick = shared(root, (cell) => announce(choose(...cell)));
  const grid = classGrid(spec, (r, c) => pick([r, c]));
  const caption = html("div", { "data-chosen": "" });
  const gallery = html("div", { class: "gallery", "aria-hidden": "true" });
  const contents = html("div", {}, caption, examples && gallery);
  const tile = examples && tiles(contents, examples);
  const options = ["None", ...names].map((label, n) => ({ label, value: n - 1, checked: n - 1 === spec.positive }));
  const classes = choices("Positive class", options, (positive) => announce(fold(positive)));
  const folded = html("div", { class: "band folded" });
  root.append(html("div", { class: "band" }, grid.element, html("div", { class: "column" }, contents, classes, folded)));
  const announce = announcer(root);

  function choose(r, c) {
    grid.choose(r, c);
    const count = counts[r][c];
    let words = `Actually ${names[r]}, predicted ${names[c]}: ${grouped(count)} ${count === 1 ? "case" : "cases"}.`;
    if (examples) {
      const [first, end] = examples.starts.slice(r * names.length + c);
      gallery.replaceChildren(...Array.from({ length: end - first }, (_, n) => tile(first + n)));
      if (end - first < count) words += ` The first ${end - first}:`;
    }
    write(caption, words);
    return words;
  }

  function fold(positive) {
    grid.fold(positive);
    if (positive < 0) {
      folded.replaceChildren(html("div", { class: "fine" }, "Choose a positive class to collapse the matrix to two by two."));
      return "No class is positive.";
    }
    const [name, four] = [names[positive], spec.folds[positive]];
    const panels = [matrix([name, `not ${name}`]), formulas(spec.rates)];
    for (const panel of panels) panel.show(four);
    folded.replaceChildren(...panels.map(({ element }) => element));
    const rates = spec.rates.map((rate) => `${rate.name} ${decimal(share(rate, four))}.`);
    return `${name} against the rest: ${spokenCounts(four)}. ${rates.join(" ")}`;
  }
  choose(...spec.start);
  fold(spec.positive);
}

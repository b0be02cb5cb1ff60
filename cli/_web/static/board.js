// The board that is played on, and the figures under its columns.

import { COLOURS, COLUMNS, ROWS, stackOf } from "./discs.js";
import { classes, html, makeButton, short, whole } from "./dom.js";

export class Board {
  constructor(element, onDrop) {
    this.buttons = COLUMNS.map((column) => makeButton(() => onDrop(column), { "data-column": column }, ROWS.map(() => html("i"))));
    element.append(...this.buttons);
  }

  /** Moves the focus to a neighbouring column, or to the middle one if no column has it. */
  shiftFocus(step) {
    const at = this.buttons.indexOf(document.activeElement);
    this.buttons[at < 0 ? 3 : (at + step + COLUMNS.length) % COLUMNS.length].focus();
  }

  show({ position, legal, line }, isUsersTurn) {
    for (const [i, button] of this.buttons.entries()) {
      const stack = stackOf(position, i + 1);
      const discs = stack.map((number) => COLOURS[number % 2]).join(", ");
      button.setAttribute("aria-label", `Column ${i + 1}: ${discs || "empty"}`);
      button.setAttribute("aria-disabled", !(isUsersTurn && legal.includes(i + 1))); // a disabled button would lose the focus
      for (const [row, cell] of [...button.children].entries()) {
        cell.className = classes({
          [`player-${stack[row] % 2}`]: row < stack.length,
          last: stack[row] === position.length - 1,
          winning: line.some(([c, r]) => c === i + 1 && r === row + 1),
        });
      }
    }
  }
}

export function valueText({ value, proof, is_bound: isBound }) {
  return proof ?? (value == null ? "" : `${isBound ? "≤" : ""}${value.toFixed(2)}`);
}

export function showColumns(candidates, chosen, note) {
  const most = Math.max(1, ...candidates.map((candidate) => candidate.visits));
  document.getElementById("columns-caption").textContent = note;
  document.getElementById("columns").replaceChildren(...COLUMNS.map((column) => {
    const cell = html("div", { class: classes({ chosen: column === chosen }) }, html("b", {}, String(column)));
    const candidate = candidates.find(({ move }) => move === column);
    if (candidate) {
      const bar = html("span", { class: "share" });
      bar.style.setProperty("--share", `${(100 * candidate.visits) / most}%`);
      cell.append(bar,
        html("span", { class: "visits", title: `${whole(candidate.visits)} visits` }, short(candidate.visits)),
        html("span", { class: "value", title: "Value" }, valueText(candidate)));
    }
    return cell;
  }));
}

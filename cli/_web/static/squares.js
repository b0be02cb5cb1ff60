// A grid whose squares are switched on and off by clicking, dragging or the keyboard.
// A drawing is its rows joined by "-", with "x" for a square that is on and "." for one that is off.

import { html } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const BOX_ROWS = { 4: 2, 6: 2, 9: 3, 12: 3, 16: 4 };

/** The drawing, cut or padded to a square of this size. */
export function fitted(drawing, size) {
  const rows = drawing.split("-");
  return Array.from({ length: size }, (_, r) => (rows[r] ?? "").padEnd(size, ".").slice(0, size)).join("-");
}

export const squaresIn = (drawing) => drawing.split("x").length - 1;

export class Squares {
  #grid;
  #onDraw;
  #size = 0;

  /** Calls `onDraw(drawing, stroke)` at each change, where `stroke` is the same object throughout a drag. */
  constructor(grid, onDraw) {
    [this.#grid, this.#onDraw] = [grid, onDraw];
    const pointOf = ({ clientX, clientY }) => {
      const { top, left, width } = grid.getBoundingClientRect();
      return [clientY - top, clientX - left].map((pixels) => (pixels * this.#size) / width);
    };
    followStrokes(grid, pointOf, (start, { button }) => {
      if (button || !this.#squareAt(start)) return null;
      const stroke = { isOn: !isOn(this.#squareAt(start)), move: (point) => this.#paint(this.#squareAt(point), stroke) };
      stroke.move(start);
      return stroke;
    });
    grid.onclick = ({ target, detail }) => !detail && target !== grid && this.#paint(target, { isOn: !isOn(target) });
    grid.onkeydown = (event) => this.#move(event);
  }

  /** Shows a square drawing, and with `hasBoxes` a Sudoku's boxes. */
  show(drawing, hasBoxes = false) {
    const rows = drawing.split("-");
    if (rows.length !== this.#size) this.#build(rows.length, hasBoxes && BOX_ROWS[rows.length]);
    [...rows.join("")].forEach((mark, i) => this.#grid.children[i].setAttribute("aria-pressed", mark === "x"));
  }

  #build(size, boxRows) {
    const square = (_, i) => {
      const [r, c] = [Math.floor(i / size), i % size];
      const isShaded = boxRows && (Math.floor(r / boxRows) + Math.floor((c * boxRows) / size)) % 2;
      const name = `Row ${r + 1}, column ${c + 1}`;
      return html("button", { type: "button", "aria-label": name, tabindex: i ? -1 : 0, class: isShaded ? "shaded" : undefined });
    };
    this.#size = size;
    this.#grid.style.setProperty("--size", size);
    this.#grid.replaceChildren(...Array.from({ length: size * size }, square));
  }

  #squareAt(point) {
    const [row, column] = point.map(Math.floor);
    return column >= 0 && column < this.#size && this.#grid.children[row * this.#size + column];
  }

  #paint(square, stroke) {
    if (!square || isOn(square) === stroke.isOn) return;
    square.setAttribute("aria-pressed", stroke.isOn);
    const marks = [...this.#grid.children].map((one) => (isOn(one) ? "x" : ".")).join("");
    this.#onDraw(marks.match(new RegExp(`.{${this.#size}}`, "g")).join("-"), stroke);
  }

  #move(event) {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [squares, [down, across]] = [[...this.#grid.children], ARROWS[event.key]];
    const next = squares[squares.indexOf(event.target) + down * this.#size + across];
    if (!next) return;
    for (const square of squares) square.tabIndex = square === next ? 0 : -1;
    next.focus();
  }
}

const isOn = (square) => square.getAttribute("aria-pressed") === "true";

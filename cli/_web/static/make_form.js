// The controls of the Make screen that are not one setting each: the types, their sizes, rules and techniques, the grades and the drawings.

import { $, counted, html } from "./dom.js";
import { listIn } from "./settings.js";
import { fitted, Squares, squaresIn } from "./squares.js";

const BOARD_SIZE = 12;
const FIRST_PATTERN = "....x....-.xx...xx.-x..x.x..x-x...x...x-x.x...x.x-.x..x..x.-..x...x..-x..x.x..x-.x..x..x.";
const SIZE_NAMES = {
  drawn: "Draw a board",
  creatures: "Creatures",
  "creatures-6": "Creatures of 6 pieces",
  "creatures-8": "Creatures of 8 pieces",
  ladder: "Trays for young children",
};

const gradeBoxes = [...document.querySelectorAll("#make-grades input")];

export class PuzzleChoices {
  #settings;
  #types;
  #board;
  #pattern;
  #lastPattern = FIRST_PATTERN;

  /** `types` is the server's menu. */
  constructor(settings, types) {
    this.#settings = settings;
    this.#types = new Map(types.map((type) => [type.name, { ...type, ...this.#controlsFor(type) }]));
    this.#board = new Squares($("#make-board .squares"), (board, stroke) => settings.change({ board }, stroke));
    this.#pattern = new Squares($("#make-pattern .squares"), (pattern, stroke) => settings.change({ pattern }, stroke));
    $("#make-board .clear").onclick = () => settings.change({ board: "." });
    $("#make-pattern .clear").onclick = () => settings.change({ pattern: "." });
    $("#make-has-pattern input").oninput = ({ target }) => settings.change({ pattern: target.checked ? this.#lastPattern : "" });
    $("#make-grades").oninput = () => settings.change({ grades: gradeBoxes.filter((box) => box.checked).map((box) => box.value).join() });
    const rules = this.#types.get("sudoku").rules.map((value) => html("input", { type: "checkbox", value }));
    $("#make-rules").append(...rules.map((box) => html("label", {}, box, box.value)));
    $("#make-rules").oninput = () => settings.change({ rules: rules.filter((box) => box.checked).map((box) => box.value).join("+") });
    $("#make-needs").oninput = () => settings.change({ needs: [...this.#types].filter(([, { needs }]) => needs.value).map(([name, { needs }]) => `${name}:${needs.value}`).join() });
    this.#loadPictures();
  }

  /** The drawings as they are shown, which is how they are sent. */
  drawings() {
    const { board, pattern } = this.#settings.values;
    const [chosen, sudoku] = [this.#chosen(), this.#types.get("sudoku")];
    const hasPattern = pattern && sudoku.sizes.includes(chosen.get("sudoku"));
    return { board: fitted(board, BOARD_SIZE), pattern: hasPattern ? fitted(pattern, Number(chosen.get("sudoku"))) : "" };
  }

  show() {
    const [chosen, { board, pattern }] = [this.#chosen(), this.drawings()];
    const { rules, needs: needed, format } = this.#settings.values;
    const techniques = new Map(listIn(needed).map((pair) => pair.split(":")));
    for (const [name, { box, select, needs }] of this.#types) {
      box.checked = chosen.has(name);
      select.parentElement.hidden = needs.parentElement.hidden = !box.checked;
      if (box.checked) select.value = chosen.get(name);
      needs.value = techniques.get(name) ?? "";
    }
    $("#make-rules").hidden = !chosen.has("sudoku");
    for (const box of $("#make-rules").querySelectorAll("input")) box.checked = listIn(rules, "+").includes(box.value);
    for (const input of document.querySelectorAll(".of-cover input")) input.disabled = format === "worksheet";
    $("#make-no-cover").hidden = format !== "worksheet";
    for (const box of gradeBoxes) box.checked = listIn(this.#settings.values.grades).includes(box.value);
    $("#make-cut-outs").hidden = !chosen.has("pentominoes") && !this.#settings.values.cut_outs;
    $("#make-board").hidden = chosen.get("pentominoes") !== "drawn";
    $("#make-board output").value = counted(squaresIn(board), "square");
    this.#board.show(board);
    $("#make-has-pattern").hidden = !chosen.has("sudoku");
    $("#make-has-pattern input").checked = Boolean(pattern);
    $("#make-pattern").hidden = !pattern;
    $("#make-pattern output").value = counted(squaresIn(pattern), "given");
    if (pattern) this.#pattern.show(pattern, true);
    this.#lastPattern = this.#settings.values.pattern || this.#lastPattern;
  }

  /** The size of each chosen type, in the order in which they were chosen. */
  #chosen() {
    const pairs = listIn(this.#settings.values.types).map((choice) => choice.split(":"));
    return new Map(pairs.filter(([name]) => this.#types.has(name)).map(([name, size]) => [name, size ?? this.#types.get(name).usual]));
  }

  #controlsFor({ name, title, summary, sizes, usual, techniques }) {
    const box = html("input", { type: "checkbox" });
    const picture = html("img", { alt: "", class: "missing" });
    const select = html("select", {}, sizes.map((size) => new Option(sizeName(size), size, false, size === usual)));
    box.oninput = select.oninput = () => {
      const chosen = this.#chosen();
      if (box.checked) chosen.set(name, select.value);
      else chosen.delete(name);
      const words = [...chosen].map(([type, size]) => (size === this.#types.get(type).usual ? type : `${type}:${size}`));
      this.#settings.change({ types: words.join() });
    };
    $("#make-types").append(html("label", { title: summary }, box, picture, title));
    $("#make-sizes").append(html("label", { class: "field" }, html("span", {}, `${title} ${name === "pentominoes" ? "board" : "size"}`), select));
    const needs = html("select", {}, new Option("Any", ""), techniques.map((technique) => new Option(technique.replaceAll("-", " "), technique)));
    $("#make-needs").append(html("label", { class: "field" }, html("span", {}, `Hardest technique in ${title}`), needs));
    return { box, select, needs, picture };
  }

  /** One at a time, since a picture may wait for a compile, and a browser has few connections for the job's requests. */
  async #loadPictures() {
    for (const [name, { picture }] of this.#types) {
      await new Promise((resolve) => Object.assign(picture, { onload: resolve, onerror: resolve, src: `/api/make/types/${name}.svg` }));
      picture.classList.toggle("missing", !picture.naturalWidth);
    }
  }
}

const sizeName = (size) => SIZE_NAMES[size] ?? (/^\d+$/.test(size) ? `${size} × ${size}` : size.replace(/(\d)x/, "$1 × ").replace("-", ", "));

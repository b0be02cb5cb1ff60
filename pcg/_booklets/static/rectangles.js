// Plays a puzzle whose cells each belong to one of its clues. A drag from corner to corner gives a
// rectangle to the one clue in it. An entry is the clue's number in reading order.
"use strict";

class Rectangles extends Marks {
  constructor(puzzle, game) {
    super(puzzle, game);
    Object.assign(this, { hasKeypad: false, tools: [], corner: null, help: say("help-rectangles") });
    this.board.classList.remove("keypad");
    this.board.onpointerup = () => this.finish();
    this.point = puzzle.places[0].at;
  }

  keypad() {
    return [];
  }

  notesOf() {
    return false;
  }

  /** A clue that has no cells yet has no outline. */
  outlines(state) {
    const drawn = (value) => (state.entries.includes(value) ? value : null);
    return super.outlines(state, (own, other) => drawn(own) !== drawn(other));
  }

  show(state, view = {}) {
    super.show(state, view);
    this.layers.rings.querySelector(".cursor")?.replaceWith(patch(this.point, "cursor"));
    this.layers.lit.append(...this.cells().filter((at) => this.covers(at)).map((at) => patch(at, "focus")));
  }

  cells() {
    return [...this.puzzle.places.map(({ at }) => at), ...this.puzzle.outlined.map((clue) => clue.slice(0, 2))];
  }

  covers(at) {
    return this.corner && [0, 1].every((side) => (at[side] - this.corner[side]) * (at[side] - this.point[side]) <= 0);
  }

  /** Moves the free corner to the cell nearest a point. */
  reach([y, x]) {
    const gap = ([row, column]) => Math.hypot(row - y, column - x);
    this.point = this.cells().reduce((best, at) => (gap(at) < gap(best) ? at : best));
    this.moved();
  }

  announce() {
    const place = this.puzzle.places.findIndex(({ at }) => String(at) === String(this.point));
    const clue = this.puzzle.outlined.find((own) => String(own.slice(0, 2)) === String(this.point));
    if (clue) return speak(this.puzzle.names[clue[2]]);
    this.cursor = place;
    super.announce();
  }

  press(event) {
    if (!event.isPrimary) return this.cancelStroke();
    this.board.setPointerCapture(event.pointerId);
    this.reach(pointOn(this.board, event));
    this.corner = this.point;
  }

  drag(event) {
    if (this.corner && event.buttons) this.reach(pointOn(this.board, event));
  }

  cancelStroke() {
    this.corner = null;
    this.game.show();
  }

  /** The rectangles that the new one meets are rubbed out, even if it has no one clue. */
  finish() {
    const { state } = this.game;
    const inside = [...state.entries.keys()].filter((place) => this.covers(this.puzzle.places[place].at));
    const clues = this.puzzle.outlined.filter((clue) => this.covers(clue)).map((clue) => clue[2]);
    const met = [...clues, ...inside.map((place) => state.entries[place])];
    const entries = state.entries.map((value, place) => (clues.length === 1 && inside.includes(place) ? clues[0] : met.includes(value) ? null : value));
    this.cancelStroke();
    if (String(entries) !== String(state.entries)) this.game.change({ ...state, entries });
    this.announce();
  }

  key(key) {
    const isMark = key === " " || key === "Enter";
    if (ARROWS[key]) this.reach(this.point.map((line, side) => line + ARROWS[key][side]));
    else if (isMark && this.corner) this.finish();
    else if (isMark || key === "Backspace" || key === "Delete") this.corner = this.point;
    else return false;
    if (!isMark && !ARROWS[key]) this.finish();
    this.game.show();
    return true;
  }
}

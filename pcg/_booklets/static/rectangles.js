// Plays a puzzle whose cells each belong to one of its clues. A drag from corner to corner gives a
// rectangle to the one clue in it. An entry is the clue's number in reading order.
"use strict";

class Rectangles extends Marks {
  constructor(puzzle, game) {
    super(puzzle, game);
    Object.assign(this, { hasKeypad: false, tools: [], corner: null, help: say("help-rectangles") });
    this.board.classList.remove("keypad");
  }

  get point() {
    return this.spots[this.cursor].at;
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
    this.layers.lit.append(...this.spots.map(({ at }) => at).filter((at) => this.covers(at)).map((at) => patch(at, "focus")));
  }

  covers(at) {
    return this.corner && [0, 1].every((side) => (at[side] - this.corner[side]) * (at[side] - this.point[side]) <= 0);
  }

  /** Moves the free corner to the cell nearest a point. */
  reach([y, x]) {
    const gaps = this.spots.map(({ at }) => Math.hypot(at[0] - y, at[1] - x));
    if (this.cursor !== (this.cursor = gaps.indexOf(Math.min(...gaps)))) this.moved();
  }

  press(point) {
    this.reach(point);
    this.corner = this.point;
    return { move: (at) => this.reach(at), end: () => this.finish(), cancel: () => this.cancelStroke() };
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

// Plays a puzzle in which pieces must cover some cells. A state has each piece's `form`, which is its cells
// about the one that it turns on, and the cell `at` which that one lies, or null while it is in the tray.
"use strict";

const LEAST_DRAG = 0.2; // of a cell. A press that moves less is a tap

class Pieces {
  constructor(puzzle, game) {
    Object.assign(this, { puzzle, game, chosen: 0, held: null });
    this.open = new Set(puzzle.cells.map(String));
    this.laid = svg("g");
    this.board = boardFor(puzzle, say("board"), drawn(puzzle.board), this.laid);
    const pointOf = (event) => pointOn(this.board, event);
    followStrokes(this.board, pointOf, (point, event) => this.pressBoard(point, event));
    this.tray = puzzle.pieces.map(({ name }, piece) => {
      const slot = button((event) => event.detail || this.take(piece), { "aria-label": say("piece", { piece: name }) });
      followStrokes(slot, pointOf, (point, event) => this.grab(point, event, piece, [0, 0]));
      return slot;
    });
    const actions = { turn: () => this.reform(turned), flip: () => this.reform(flipped), "take-back": () => this.move(null) };
    const buttons = Object.entries(actions).map(([name, action]) => button(action, {}, say(name)));
    this.tools = [html("div", { class: "tray" }, this.tray), html("div", { class: "row" }, buttons)];
    this.help = say("help-pieces");
  }

  start() {
    return this.puzzle.pieces.map(({ shape }) => ({ ...lying(shape), at: null }));
  }

  accepts(state) {
    return Array.isArray(state) && state.length === this.puzzle.pieces.length && state.every((piece) => Array.isArray(piece?.form));
  }

  /** The pieces that lie off the open cells, or over another piece. */
  misfits(state) {
    const covered = state.map((piece) => cellsOf(piece).map(String));
    const clashes = (cell, piece) => !this.open.has(cell) || covered.some((cells, other) => other !== piece && cells.includes(cell));
    return [...state.keys()].filter((piece) => covered[piece].some((cell) => clashes(cell, piece)));
  }

  isSolved(state) {
    return state.every(({ at }) => at) && !this.misfits(state).length;
  }

  isFull(state) {
    return state.every(({ at }) => at);
  }

  mistakes(state) {
    const text = (cells) => String(cells.map(String).sort());
    return [...state.keys()].filter((piece) => state[piece].at && text(cellsOf(state[piece])) !== text(this.puzzle.pieces[piece].answer));
  }

  without(state, pieces) {
    return state.map((piece, number) => (pieces.includes(number) ? { ...piece, at: null } : piece));
  }

  hint(state) {
    const given = state.findIndex(({ at }) => !at);
    const gift = { piece: given, focus: [], text: say("gift-piece", { piece: this.puzzle.pieces[given].name }) };
    const placed = state.reduce((mask, { at }, number) => mask | (at ? 1 << number : 0), 0);
    const holds = (step) => step.placed === placed || (step.plain && !(step.placed & ~placed) && !state[step.piece].at);
    const { piece, focus, text } = this.puzzle.steps.findLast(holds) ?? gift;
    const { answer } = this.puzzle.pieces[piece];
    return { text, next: state.with(piece, lying(answer)), view: { focus, outline: answer } };
  }

  show(state, { wrong = [], focus = [], outline, isSolved } = {}) {
    const misfits = this.misfits(state);
    const order = [...state.keys()].sort((a, b) => (a === this.chosen) - (b === this.chosen));
    const pieces = order.map((number) => {
      const isHeld = this.held?.at && number === this.chosen;
      const at = isHeld ? this.held.at : state[number].at;
      const kinds = { chosen: number === this.chosen && !isSolved, misfit: !isHeld && misfits.includes(number), wrong: wrong.includes(number) };
      return at && placedAt(at, this.picture(number, state[number].form, Object.keys(kinds).filter((kind) => kinds[kind]).join(" ")));
    });
    const marks = [outline && svg("path", { class: "outline", d: edgeOf(outline) }), focus.map(([r, c]) => patch([r + 0.5, c + 0.5], "target"))];
    this.board.classList.toggle("holding", Boolean(this.held?.at));
    this.laid.replaceChildren(svg("g", {}, pieces, marks));
    this.tray.forEach((slot, number) => {
      const { form, at } = state[number];
      const [y, x] = [0, 1].map((axis) => form.map((cell) => cell[axis])).map((lines) => (Math.min(...lines) + Math.max(...lines) + 1) / 2 - 2.6);
      slot.replaceChildren(svg("svg", { viewBox: `${x} ${y} 5.2 5.2`, "aria-hidden": true }, this.picture(number, form, "")));
      slot.setAttribute("aria-pressed", number === this.chosen);
      slot.classList.toggle("used", Boolean(at));
    });
  }

  picture(number, form, kind) {
    const { name, colour, ink } = this.puzzle.pieces[number];
    const squares = form.map(([r, c]) => `M${c} ${r}h1v1h-1z`).join("");
    return svg("g", { class: `piece ${kind}` }, svg("path", { class: "body", d: squares, fill: colour }), svg("path", { class: "edge", d: edgeOf(form) }), lettering(name, 0.62, [0.5, 0.5], { fill: ink }));
  }

  update(changes) {
    this.game.change(this.game.state.with(this.chosen, { ...this.game.state[this.chosen], ...changes }));
    this.announce();
  }

  move(at) {
    this.isPicked = false;
    this.update({ at });
  }

  reform(transform) {
    this.update({ form: this.game.state[this.chosen].form.map(transform) });
  }

  choose(piece) {
    this.chosen = piece;
    this.game.show();
    this.announce();
  }

  /** Chooses a piece from the keyboard, and hands the keys to the board. */
  take(piece) {
    this.choose(piece);
    this.board.focus();
  }

  announce() {
    const cells = cellsOf(this.game.state[this.chosen]).map(([row, column]) => say("cell", { row: row + 1, column: column + 1 }));
    const misfit = this.misfits(this.game.state).includes(this.chosen) ? say("misfit") : "";
    speak(`${say("piece", { piece: this.puzzle.pieces[this.chosen].name })}: ${cells.join(" ") || say("in-tray")} ${misfit}`);
  }

  isOverBoard([row, column]) {
    const [left, top, width, height] = this.puzzle.frame;
    return row >= 0 && column >= 0 && row + 0.5 < top + height && column + 0.5 < left + width;
  }

  pressBoard(point, event) {
    const [cell, { state }] = [point.map(Math.floor), this.game];
    const piece = [this.chosen, ...state.keys()].find((number) => cellsOf(state[number]).some((own) => String(own) === String(cell)));
    if (piece !== undefined) return this.grab(point, event, piece, cell.map((n, axis) => n - state[piece].at[axis]));
    return { end: () => this.open.has(String(cell)) && (this.isPicked || !state[this.chosen].at) && this.move(cell) };
  }

  /** Follows a press on a piece, by its cell `grip`. A drag moves it, and a tap picks it up, or turns it if it was chosen. */
  grab(start, press, piece, grip) {
    const wasChosen = piece === this.chosen && this.hasTapped;
    Object.assign(this, { held: {}, hasTapped: true });
    this.choose(piece);
    const move = (point) => {
      if (!this.held.at && Math.hypot(point[0] - start[0], point[1] - start[1]) < LEAST_DRAG) return;
      this.held.at = point.map((n, axis) => n - grip[axis] - 0.5);
      this.frame ??= requestAnimationFrame(() => ((this.frame = null), this.game.show()));
    };
    const cancel = () => ((this.held = null), this.game.show());
    const end = () => {
      const at = this.held.at?.map((n) => Math.floor(n + 0.5));
      cancel();
      if (at) this.move(this.isOverBoard(at.map((n, axis) => n + grip[axis])) ? at : null);
      else if (wasChosen) this.reform(press.button === 2 ? flipped : turned);
      this.isPicked = !at;
    };
    return { move, end, cancel };
  }

  /** Acts on a key, and returns whether it meant anything. */
  key(key) {
    const { state } = this.game;
    const { at } = state[this.chosen];
    const vacant = () => this.puzzle.cells.find((cell) => !state.some((piece) => cellsOf(piece).map(String).includes(String(cell))));
    if (ARROWS[key]) {
      const next = at ? at.map((n, axis) => n + ARROWS[key][axis]) : vacant();
      if (next && this.isOverBoard(next)) this.move(next);
    } else if (key === "r") this.reform(turned);
    else if (key === "f") this.reform(flipped);
    else if (key === "Backspace" || key === "Delete") this.move(null);
    else if (key === " " || key === "Enter") this.choose((this.chosen + 1) % state.length);
    else return false;
    return true;
  }
}

const turned = ([row, column]) => [column, 0 - row];
const flipped = ([row, column]) => [row, 0 - column];
const cellsOf = ({ form, at }) => (at ? form.map(([row, column]) => [row + at[0], column + at[1]]) : []);

/** A piece that covers these cells, and turns on the one nearest to their middle. */
function lying(cells) {
  const spread = (cell) => cells.reduce((sum, other) => sum + (cell[0] - other[0]) ** 2 + (cell[1] - other[1]) ** 2, 0);
  const at = cells.reduce((best, cell) => (spread(cell) < spread(best) ? cell : best));
  return { form: cells.map(([row, column]) => [row - at[0], column - at[1]]), at };
}

/** The path of the sides of these cells that have no neighbour among them. */
function edgeOf(cells) {
  const own = new Set(cells.map(String));
  const side = (r, c, path) => (own.has(`${r},${c}`) ? "" : path);
  return cells.map(([r, c]) => side(r - 1, c, `M${c} ${r}h1`) + side(r + 1, c, `M${c} ${r + 1}h1`) + side(r, c - 1, `M${c} ${r}v1`) + side(r, c + 1, `M${c + 1} ${r}v1`)).join("");
}

// Plays a puzzle whose cells or edges each take a value. A tap cycles through one or two values, as in
// shading; more of them get a keypad and pencil marks. A state is {entries, notes}, each by place.
"use strict";

const MOST_LIT = 40; // a rule about more places, such as a whole loop, is no guide to the eye

class Marks {
  constructor(puzzle, game) {
    Object.assign(this, { puzzle, game, cursor: 0, isNoting: false, typed: "" });
    this.hasKeypad = puzzle.values.length > 2;
    this.choices = [...puzzle.values, ...(puzzle.blank === null ? [] : [puzzle.blank])];
    this.marks = puzzle.marks.map((layers) => layers.map(drawn));
    this.layers = { lit: svg("g"), under: svg("g"), over: svg("g"), rings: svg("g") };
    const [ground, lines] = puzzle.board.map(drawn);
    const { lit, under, over, rings } = this.layers;
    this.board = boardFor(puzzle, say("grid"), ground, lit, under, lines, over, rings);
    this.board.classList.toggle("keypad", this.hasKeypad);
    this.board.onpointerdown = (event) => this.press(event);
    this.board.onpointermove = (event) => this.drag(event);
    this.board.onpointerup = () => (this.stroke = null);
    this.board.onpointercancel = () => this.cancelStroke();
    this.board.oncontextmenu = (event) => event.preventDefault();
    this.tools = this.hasKeypad ? this.keypad() : [];
    this.help = say(this.hasKeypad ? "help-keypad" : "help-cycle");
  }

  start() {
    return { entries: this.puzzle.places.map(() => null), notes: this.puzzle.places.map(() => []) };
  }

  accepts(state) {
    const fits = (list, isItem) => Array.isArray(list) && list.length === this.puzzle.places.length && list.every(isItem);
    return fits(state.entries, (value) => value === null || this.choices.includes(value)) && fits(state.notes, Array.isArray);
  }

  isSolved({ entries }) {
    const { key, places, blank, hash } = this.puzzle;
    const values = entries.map((value) => value ?? blank);
    return hash ? hashOf([key, ...values]) === hash : places.every(({ answer }, place) => values[place] === answer);
  }

  mistakes({ entries }) {
    return [...entries.keys()].filter((place) => ![null, this.puzzle.places[place].answer].includes(entries[place]));
  }

  without(state, places) {
    return this.changed(state, places.map((place) => [place, null]));
  }

  hint(state) {
    const { places } = this.puzzle;
    const { text, area, letters, targets, before, after } = (this.hints ??= new Hints(this.puzzle, this.choices)).at(state);
    const marked = ({ entries, notes }) => this.changed(state, entries, notes);
    const known = marked(before);
    const more = JSON.stringify(known) === JSON.stringify(state) ? "" : ` ${say("known")}`;
    const focus = area.length > MOST_LIT ? [] : area.map((spot) => places[spot]?.at ?? spot);
    return { text: text + more, next: marked(after), view: { focus, targets, letters, known } };
  }

  changed(state, entries, notes = []) {
    const next = structuredClone(state);
    for (const [place, values] of notes) next.notes[place] = values;
    for (const [place, value] of entries) next.entries[place] = value;
    return next;
  }

  show(state, { wrong = [], focus = [], targets = [], letters = [], known = state, isSolved } = {}) {
    const { places, values, blank } = this.puzzle;
    const parts = { under: [], over: [] };
    places.forEach(({ at, marks }, place) => {
      const value = known.entries[place];
      const [under, over] = this.marks[marks[values.indexOf(value)]]?.map((layer) => layer.cloneNode(true)) ?? [];
      const aid = value === null ? this.notesOf(known.notes[place]) : value === blank && blankMark(at);
      const isOwn = value === state.entries[place] && String(known.notes[place]) === String(state.notes[place]);
      if (under) parts.under.push(placedAt(at, under));
      if (over || (aid && !isSolved)) parts.over.push(placedAt(at, svg("g", { class: isOwn ? "own" : "known" }, over ?? aid)));
    });
    const patches = (points, kind) => points.map((at) => patch(at, kind));
    const points = (numbers) => numbers.map((place) => places[place].at);
    const cursor = isSolved ? [] : points([this.cursor]);
    this.layers.under.replaceChildren(...parts.under);
    this.layers.over.replaceChildren(...parts.over, ...(this.puzzle.outlined ? [this.outlines(known)] : []));
    this.layers.lit.replaceChildren(...patches(focus, "focus"));
    this.layers.rings.replaceChildren(...patches(points(targets), "target"), ...patches(points(wrong), "wrong"), ...patches(cursor, "cursor"));
    this.layers.rings.append(...letters.map(([place, letter]) => lettering(letter, 0.34, isEdge(places[place].at) ? places[place].at : [places[place].at[0] - 0.28, places[place].at[1] + 0.3], { class: "letter" })));
  }

  /** The borders between cells whose values `differ`. */
  outlines({ entries }, differ = (own, other) => own !== null && other !== null && own !== other) {
    const cells = [...this.puzzle.outlined, ...this.puzzle.places.map(({ at }, place) => [...at, entries[place]])];
    const values = new Map(cells.map(([y, x, value]) => [`${y} ${x}`, value]));
    const border = (y, x, value, down) => (values.has(`${y + down} ${x + 1 - down}`) && differ(value, values.get(`${y + down} ${x + 1 - down}`)) ? `M${x + 0.5} ${y + 0.5}${down ? "h" : "v"}-1` : "");
    return svg("path", { class: "outline", d: cells.map((cell) => border(...cell, 0) + border(...cell, 1)).join("") });
  }

  notesOf(notes) {
    const { values } = this.puzzle;
    const across = Math.max(3, Math.ceil(Math.sqrt(values.length)));
    // They keep clear of the top left corner, where a cage has its total.
    const spot = (n) => [(0.6 * Math.floor(n / across)) / across - 0.1, (0.72 * ((n % across) + 0.5)) / across - 0.36];
    const shown = values.filter((value) => notes.includes(value));
    return shown.length > 0 && svg("g", { class: "notes" }, shown.map((value) => lettering(value, 0.72 / across, spot(values.indexOf(value)))));
  }

  keypad() {
    const picture = (n) => this.marks[this.puzzle.places[0].marks[n]]?.map((layer) => layer.cloneNode(true)) ?? blankMark([0.5, 0.5]);
    const keys = this.choices.map((value, n) =>
      button(() => this.enter(value), { "aria-label": this.puzzle.names[value], "data-value": value }, svg("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": true }, picture(n))));
    this.pencil = button(() => this.switchPencil(), { "aria-pressed": false }, say("notes"));
    return [html("div", { class: "keys" }, keys), html("div", { class: "row" }, this.pencil, button(() => this.erase(), {}, say("erase")))];
  }

  switchPencil() {
    this.pencil.setAttribute("aria-pressed", (this.isNoting = !this.isNoting));
  }

  enter(value) {
    const { state } = this.game;
    const [place, notes] = [this.cursor, state.notes[this.cursor]];
    if (!this.isNoting) return this.set(place, state.entries[place] === value ? null : value);
    const left = notes.includes(value) ? notes.filter((note) => note !== value) : [...notes, value];
    this.game.change(this.changed(state, [[place, null]], [[place, left]]));
    this.announce();
  }

  erase() {
    const { state } = this.game;
    this.game.change(this.changed(state, [[this.cursor, null]], state.entries[this.cursor] === null ? [[this.cursor, []]] : []));
    this.announce();
  }

  set(place, value, continues = false) {
    this.game.change(this.changed(this.game.state, [[place, value]]), continues);
    this.announce();
  }

  following(place, step) {
    const round = [null, ...this.choices];
    return round.at((round.indexOf(this.game.state.entries[place]) + step) % round.length);
  }

  announce() {
    const { entries, notes } = this.game.state;
    const noted = notes[this.cursor].length ? `${say("notes")} ${notes[this.cursor].join(" ")}` : say("empty");
    speak(`${this.puzzle.places[this.cursor].name}: ${this.puzzle.names[entries[this.cursor]] ?? noted}`);
  }

  /** The place under a pointer, if it is within `reach` of its middle, or else -1. */
  placeAt(event, reach) {
    const [y, x] = pointOn(this.board, event);
    const gap = (middle, side = 0, to) => Math.max(0, Math.abs(middle - to) - Math.max(0, side - 1) / 2); // a long edge has a long middle
    const gaps = this.puzzle.places.map(({ at }) => (isEdge(at) ? Math.hypot : Math.max)(gap(at[0], at[2], y), gap(at[1], at[3], x)) / (isEdge(at) ? reach : 0.5));
    const least = Math.min(...gaps);
    return least <= 1 ? gaps.indexOf(least) : -1;
  }

  press(event) {
    if (!event.isPrimary) return this.cancelStroke(); // a second finger begins a pinch
    const [y, x] = pointOn(this.board, event);
    const ends = this.puzzle.places.flatMap(({ at }) => (isLink(at) ? endsOf(at) : []));
    const point = ends.find(([row, column]) => Math.hypot(row - y, column - x) < 0.34);
    if (point) {
      this.board.setPointerCapture(event.pointerId);
      return (this.stroke = { point, before: this.game.state });
    }
    const place = this.placeAt(event, 0.6);
    if (place < 0) return;
    Object.assign(this, { cursor: place, typed: "" });
    if (this.hasKeypad) return this.moved();
    this.board.setPointerCapture(event.pointerId);
    this.stroke = { from: this.game.state.entries[place], to: this.following(place, event.button === 2 ? -1 : 1), before: this.game.state };
    this.set(place, this.stroke.to);
  }

  drag(event) {
    if (this.stroke?.point) return this.trace(pointOn(this.board, event));
    const place = this.stroke ? this.placeAt(event, 0.25) : -1;
    if (place < 0 || this.game.state.entries[place] !== this.stroke.from) return;
    this.cursor = place;
    this.set(place, this.stroke.to, true);
  }

  /** Draws each link that a stroke from the middle of a cell has gone most of the way along. */
  trace([y, x]) {
    const { stroke, puzzle } = this;
    const isAt = (end) => String(end) === String(stroke.point);
    const [place, far] = puzzle.places.flatMap(({ at }, n) => {
      const far = endsOf(at).some(isAt) && endsOf(at).find((end) => !isAt(end));
      const [down, right] = [0, 1].map((side) => Math.sign(far[side] - stroke.point[side]));
      const [beyond, aside] = [(y - far[0]) * down + (x - far[1]) * right, (y - far[0]) * right + (x - far[1]) * down];
      return far && beyond > -0.4 && Math.abs(aside) < 0.5 ? [n, far] : [];
    });
    if (!far) return;
    const next = puzzle.values[puzzle.values.indexOf(this.game.state.entries[place]) + 1] ?? null;
    if (!("to" in stroke) || puzzle.values.length > 1) stroke.to = next;
    [stroke.point, this.cursor] = [far, place];
    this.set(place, stroke.to, stroke.before !== this.game.state);
    this.trace([y, x]);
  }

  cancelStroke() {
    if (this.stroke && this.stroke.before !== this.game.state) this.game.undo();
    this.stroke = null;
  }

  moved() {
    this.game.show();
    this.announce();
  }

  /** Moves the cursor to the nearest place in a direction, and by choice one in the same line. */
  step([down, right]) {
    const { places } = this.puzzle;
    const [y, x, height, width] = places[this.cursor].at;
    const isUneven = places.some(({ at }) => at[2] + at[3] > 1); // so that only their order reaches them all
    const costs = places.map(({ at }, place) => {
      if (isUneven && right) return place === this.cursor + right ? 0 : Infinity;
      const ahead = (at[0] - y) * down + (at[1] - x) * right;
      const aside = (at[0] - y) * right + (at[1] - x) * down;
      // Along a line of edges the cursor goes to the next of its kind; across, to a crossing one.
      const isAcross = (down ? height : width) === 0;
      return ahead > 0 ? ahead + Math.abs(aside) * (isAcross ? 0.5 : 100) : Infinity;
    });
    const least = Math.min(...costs);
    if (least < Infinity) this.cursor = costs.indexOf(least);
    this.moved();
  }

  /** Acts on a key, and returns whether it meant anything. */
  key(key) {
    const digits = /^\d$/.test(key) ? [this.typed + key, key].find((text) => this.choices.includes(Number(text))) : undefined;
    this.typed = digits === key && key !== "0" && !this.isNoting ? key : "";
    if (ARROWS[key]) this.step(ARROWS[key]);
    else if (digits) this.enter(Number(digits));
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "x" && this.puzzle.blank !== null) this.enter(this.puzzle.blank);
    else if (key === "n" && this.hasKeypad) this.switchPencil();
    else if (key === " " || key === "Enter") this.set(this.cursor, this.following(this.cursor, 1));
    else return false;
    return true;
  }
}

/** FNV-1a, by which a site that withholds its answers tells a finished grid. */
const hashOf = (values) =>
  String([...JSON.stringify(values)].reduce((state, letter) => BigInt.asUintN(64, (state ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n), 0xcbf29ce484222325n));

/** A place is at a row and a column. An edge also has a height and a width, of which one is 0. */
const isEdge = (at) => at.length > 2;

const endsOf = ([row, column, height, width]) => [-0.5, 0.5].map((side) => [row + side * height, column + side * width]);

/** Whether it joins the middles of two cells, and does not lie between them. */
const isLink = (at) => isEdge(at) && !Number.isInteger(endsOf(at)[0][0]);

const blankMark = (at) =>
  isEdge(at) ? svg("path", { class: "cross", d: "M-.1 -.1L.1 .1M.1 -.1L-.1 .1" }) : svg("circle", { class: "dot", r: 0.09 });

/** A shape that covers a cell, or lies along an edge. */
function patch([row, column, ...sides], kind) {
  const [height, width] = (sides.length ? sides : [1, 1]).map((side) => (side ? side - 0.08 * (kind !== "focus") : 0.36));
  return svg("rect", { class: kind, x: column - width / 2, y: row - height / 2, width, height, rx: kind === "focus" ? 0 : 0.08 });
}

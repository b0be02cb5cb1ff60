// Plays a puzzle whose cells or edges each take a value. A tap cycles through one or two values, as in
// shading; more of them get a keypad and pencil marks. A state is {entries, notes}, each by place.
// The cursor moves over spots, which are the places and then any cells that the reader cannot change.
"use strict";

const MOST_LIT = 40; // a rule about more places, such as a whole loop, is no guide to the eye
const NOTING_MS = 700; // within which two keys pencil one number, such as 12
const NEAR_END = 0.3; // of a cell

class Marks {
  constructor(puzzle, game) {
    Object.assign(this, { puzzle, game, cursor: 0, isNoting: false, typed: "" });
    this.spots = [...puzzle.places, ...puzzle.fixed];
    this.ends = puzzle.places.flatMap(({ at }) => (isEdge(at) ? endsOf(at) : []));
    this.hasKeypad = puzzle.values.length > 2;
    this.choices = [...puzzle.values, ...(puzzle.blank === null ? [] : [puzzle.blank])];
    this.marks = puzzle.marks.map((layers) => layers.map(drawn));
    this.layers = { lit: svg("g"), under: svg("g"), over: svg("g"), rings: svg("g") };
    const [ground, lines] = puzzle.board.map(drawn);
    const { lit, under, over, rings } = this.layers;
    this.board = boardFor(puzzle, say("grid"), ground, lit, under, lines, over, rings);
    this.board.classList.toggle("keypad", this.hasKeypad);
    followStrokes(this.board, (event) => pointOn(this.board, event), (point, event) => this.press(point, event.button === 2 ? -1 : 1));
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

  /** Whether nothing is left to fill in. Without a blank's marks, that takes as many entries as the answer has. */
  isFull({ entries }) {
    const filled = (values) => values.filter((value) => value !== null && value !== this.puzzle.blank).length;
    return !entries.includes(null) || filled(entries) === this.puzzle.filled;
  }

  /** Pencil marks are wrong if they leave out the answer. */
  mistakes({ entries, notes }) {
    const allowed = (place) => (entries[place] === null ? notes[place] : [entries[place]]);
    return [...entries.keys()].filter((place) => allowed(place).length && !allowed(place).includes(this.puzzle.places[place].answer));
  }

  without(state, places) {
    const lacking = places.filter((place) => !state.notes[place].includes(this.puzzle.places[place].answer));
    return this.changed(state, places.map((place) => [place, null]), lacking.map((place) => [place, []]));
  }

  hint(state) {
    const { places } = this.puzzle;
    const { text, conclusion, area, letters, targets, before, after } = (this.hints ??= new Hints(this.puzzle, this.choices)).at(state);
    const marked = ({ entries, notes }) => this.changed(state, entries, notes);
    const known = marked(before);
    const lead = JSON.stringify(known) === JSON.stringify(state) ? "" : `${say("known")} `;
    const focus = area.length > MOST_LIT ? [] : area.map((spot) => places[spot]?.at ?? spot);
    return { text: (lead + text).trim(), conclusion, next: marked(after), view: { focus, targets, letters, known } };
  }

  valuesOf({ entries }) {
    return [...entries, ...this.puzzle.fixed.map(({ value }) => value)];
  }

  clashes(state) {
    return isWanted("clashes") && this.puzzle.clashes ? clashesIn(this.puzzle.clashes, this.valuesOf(state)) : [];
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
    const points = (numbers) => numbers.map((spot) => this.spots[spot].at);
    const cursor = isSolved ? [] : points([this.cursor]);
    const shown = this.valuesOf(state);
    const equal = this.hasKeypad && !isSolved && !targets.length ? seatsWhere(shown, (value) => value === shown[this.cursor]) : [];
    this.layers.under.replaceChildren(...parts.under);
    this.layers.over.replaceChildren(...parts.over, ...(this.puzzle.outlined ? [this.outlines(known)] : []));
    this.layers.lit.replaceChildren(...patches(focus, "focus"), ...patches(points(equal), "equal"));
    this.layers.rings.replaceChildren(...patches(points(targets), "target"), ...patches(points(this.clashes(state)), "clash"), ...patches(points(wrong), "wrong"), ...patches(cursor, "cursor"));
    if (!this.hasKeypad) this.layers.rings.append(...points(wrong).map((at) => placedAt(at, svg("circle", { class: "wrong", r: 0.2 }))));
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

  get isFixed() {
    return this.cursor >= this.puzzle.places.length;
  }

  enter(value) {
    if (this.isFixed) return;
    const { state } = this.game;
    const [place, notes] = [this.cursor, state.notes[this.cursor]];
    if (!this.isNoting) return this.set(place, state.entries[place] === value ? null : value);
    const left = notes.includes(value) ? notes.filter((note) => note !== value) : [...notes, value];
    this.game.change(this.changed(state, [[place, null]], [[place, left]]));
    this.announce();
  }

  erase() {
    if (this.isFixed) return;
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
    const { state } = this.game;
    const [{ name, clues }, notes] = [this.spots[this.cursor], state.notes[this.cursor]];
    const noted = !notes ? "" : notes.length ? `${say("notes")} ${notes.join(" ")}` : say("empty");
    const value = this.puzzle.names[this.valuesOf(state)[this.cursor]] ?? noted;
    const clash = this.clashes(state).includes(this.cursor) && say("clash");
    const own = [value, this.isFixed && say("fixed"), clash, ...clues.map((clue) => this.puzzle.clues[clue])];
    speak(`${name}: ${own.filter(Boolean).join(". ")}`);
  }

  /** The spot at a point, or -1. A cell reaches `inside` from its middle. */
  spotAt([y, x], inside = 0.5) {
    const gap = (middle, side = 0, to) => Math.max(0, Math.abs(middle - to) - Math.max(0, side - 1) / 2); // a long edge has a long middle
    const gaps = this.spots.map(({ at }) => (isEdge(at) ? Math.hypot : Math.max)(gap(at[0], at[2], y), gap(at[1], at[3], x)) / (isEdge(at) ? 0.4 : inside));
    const least = Math.min(...gaps);
    return least <= 1 ? gaps.indexOf(least) : -1;
  }

  endAt([y, x]) {
    return this.ends.find(([row, column]) => Math.hypot(row - y, column - x) < NEAR_END);
  }

  /** Begins a stroke. A tap takes `step` round the values, and all that a stroke marks is one move. */
  press(point, step) {
    const [before, spot] = [this.game.state, this.spotAt(point)];
    const mark = (place, value) => this.set((this.cursor = place), value, before !== this.game.state);
    const cancel = () => before !== this.game.state && this.game.undo();
    this.typed = "";
    if (this.ends.length) return { ...this.tracing(point, spot, step, mark), cancel };
    if (spot < 0) return null;
    this.cursor = spot;
    if (this.hasKeypad || this.isFixed) return this.moved();
    const [from, to] = [before.entries[spot], this.following(spot, step)];
    mark(spot, to);
    // A cell's corner may be cut without marking it.
    const move = (at) => [this.spotAt(at, 0.42)].filter((place) => this.game.state.entries[place] === from).forEach((place) => mark(place, to));
    return { move, cancel };
  }

  /** A stroke over edges marks each that it follows from end to end, and a tap marks the one that it is on. */
  tracing(start, first, step, mark) {
    const { places, values } = this.puzzle;
    let [end, isTap, to] = [this.endAt(start), true];
    const draw = (place) => {
      const next = step < 0 ? this.following(place, step) : values[values.indexOf(this.game.state.entries[place]) + 1] ?? null;
      if (to === undefined || values.length > 1) to = next;
      mark(place, to);
    };
    const isEnd = (one) => String(one) === String(end);
    const move = ([y, x]) => {
      isTap &&= Math.hypot(y - start[0], x - start[1]) < NEAR_END;
      const [place, far] = places.flatMap(({ at }, n) => {
        const far = endsOf(at).some(isEnd) && endsOf(at).find((one) => !isEnd(one));
        if (!far) return [];
        const [down, right] = [0, 1].map((side) => Math.sign(far[side] - end[side]));
        const [beyond, aside] = [(y - far[0]) * down + (x - far[1]) * right, (y - far[0]) * right + (x - far[1]) * down];
        return Math.abs(beyond) < 0.4 && Math.abs(aside) < 0.4 ? [n, far] : [];
      });
      const isFirst = !end;
      end = far ?? this.endAt([y, x]) ?? end;
      if (far) draw(place);
      else if (isFirst && end && places[first] && endsOf(places[first].at).some(isEnd)) draw(first);
    };
    return { move, end: () => isTap && to === undefined && !end && places[first] && mark(first, this.following(first, step)) };
  }

  moved() {
    this.game.show();
    this.announce();
  }

  /** Moves the cursor to the nearest place in a direction, and by choice one in the same line. */
  step([down, right]) {
    const places = this.ends.length ? this.puzzle.places : this.spots;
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
    const typed = this.isNoting && performance.now() - this.typedAt > NOTING_MS ? "" : this.typed;
    const digits = /^\d$/.test(key) ? [typed + key, key].find((text) => this.choices.includes(Number(text))) : undefined;
    Object.assign(this, { typed: digits === key && key !== "0" && !this.isFixed ? key : "", typedAt: performance.now() });
    if (digits?.length > 1) this.game.undo(); // its first digit
    if (ARROWS[key]) this.step(ARROWS[key]);
    else if (digits) this.enter(Number(digits));
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "x" && this.puzzle.blank !== null) this.enter(this.puzzle.blank);
    else if (key === "n" && this.hasKeypad) this.switchPencil();
    else if (key === " " || key === "Enter") this.isFixed || this.set(this.cursor, this.following(this.cursor, 1));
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

const blankMark = (at) =>
  isEdge(at) ? svg("path", { class: "cross", d: "M-.1 -.1L.1 .1M.1 -.1L-.1 .1" }) : svg("circle", { class: "dot", r: 0.09 });

/** A shape that covers a cell, or lies along an edge. */
function patch([row, column, ...sides], kind) {
  const isFlat = kind === "focus" || kind === "equal";
  const [height, width] = (sides.length ? sides : [1, 1]).map((side) => (side ? side - 0.08 * !isFlat : 0.36));
  return svg("rect", { class: kind, x: column - width / 2, y: row - height / 2, width, height, rx: isFlat ? 0 : 0.08 });
}

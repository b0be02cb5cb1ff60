// Picks a hint for the reader's own board. It knows no rules: a step lists the values that must be ruled
// out first, and those that it rules out, and a hint is the easiest way through them to a new entry.
"use strict";

class Hints {
  constructor(puzzle, choices) {
    Object.assign(this, { puzzle, choices, phrases: puzzle.steps.phrases });
    const { plain, told, areas } = puzzle.steps;
    const all = told.map((step) => ({ ...step, area: areas[step.area], gives: [...step.struck, ...this.settling(step.placed)] }));
    const spelt = (need) => (Array.isArray(need) ? [need] : this.settling([need]));
    all.forEach((step, n) => (step.needs = step.needs?.flatMap(spelt) ?? all.slice(0, n).flatMap(({ gives }) => gives)));
    this.steps = [...plain.flatMap((step) => this.stepsOf(...step)), ...all].sort((a, b) => a.rung - b.rung);
  }

  answer(place) {
    return this.puzzle.places[place].answer;
  }

  /** All the wrong values of these places. */
  settling(places) {
    return places.map((place) => [place, this.choices.filter((value) => value !== this.answer(place))]);
  }

  /** Spells out a plain step of one constraint, whose premises follow from the answers. */
  stepsOf(way, number, value, text, rung, ...last) {
    const area = this.puzzle.steps.areas[number];
    const scope = area.filter(Number.isInteger);
    const holders = scope.filter((place) => this.answer(place) === value);
    const lacking = scope.filter((place) => !holders.includes(place)).map((place) => [place, [value]]);
    const step = (needs, placed, gives = this.settling(placed)) => ({ text, rung, level: 0, area, letters: [], needs, placed, gives });
    if (way === "full") return [{ ...step([], [], lacking), written: holders }];
    if (way === "needy") return [step(lacking, holders)];
    if (way === "only") return [step(this.settling(scope), scope)];
    return last.map((place) => ({ ...step([], [place]), written: scope.filter((other) => other !== place) }));
  }

  /** The hint's text and picture, and the marks that lead up to it and that it leaves. */
  at(state) {
    const board = new HintBoard(this, state);
    const isEntry = (place) => this.answer(place) !== this.puzzle.blank && !board.written.has(place);
    const settles = ([place, gone]) => isEntry(place) && board.left[place].length > 1 && board.leftAfter(place, gone).length === 1;
    const writes = (step) => step.placed.some(isEntry) || (step.gives.some(settles) && (step.text || this.choices.length === 2));
    for (;;) {
      const ready = this.steps.filter((step) => board.allows(step));
      const silent = ready.filter((step) => !step.text && !writes(step));
      const step = ready.find((one) => one.level === ready[0].level && writes(one)) ?? ready[0];
      if (silent.length) silent.forEach((one) => board.take(one));
      else if (!step) return this.gift(state);
      else if (!writes(step)) board.take(step);
      else return this.told(board.leadingTo(board.take(step)), state);
    }
  }

  /** Of the moves that lead to an entry, it tells the first that is hard or needs new pencil marks. */
  told(path, state) {
    const isNoted = ([place, left]) => state.notes[place].length && state.notes[place].every((value) => left.includes(value));
    const isTold = ({ step, entries, notes }) => step.text && (!notes.every(isNoted) || (step.level && entries.length));
    const move = path.find(isTold) ?? path.at(-1);
    const marks = (moves) => {
      const entries = moves.flatMap((move) => move.entries);
      const narrowed = ([place, left]) => [place, state.notes[place].includes(this.answer(place)) ? left.filter((value) => state.notes[place].includes(value)) : left];
      return { entries, notes: moves.flatMap((move) => (move.step.text ? move.notes : [])).filter(([place]) => !entries.some(([own]) => own === place)).map(narrowed) };
    };
    const [before, after] = [0, 1].map((more) => marks(path.slice(0, path.indexOf(move) + more)));
    const { text, area, letters } = move.step;
    const gives = this.gives(move);
    const targets = [...move.entries, ...move.notes].map(([place]) => place);
    return { text, conclusion: gives, area, letters, targets, before: gives === this.phrases["gives-shown"] ? after : before, after };
  }

  /** What a move finds, in words. Many places are pointed at. */
  gives({ entries, notes, gone }) {
    const phrase = (name, slots) => this.phrases[name].replace(/\{(\w+)\}/g, (_, slot) => slots[slot]);
    const listed = (items, joint) => (items.length > 1 ? phrase(`${joint},${items.at(-1)}` in this.phrases ? `${joint},${items.at(-1)}` : joint, { first: items.slice(0, -1).join(", "), last: items.at(-1) }) : items[0]);
    const narrowing = ([place, left]) => [place, left.length <= gone.get(place).length ? ["keeps", ...left] : ["lacks", ...gone.get(place)]];
    const groups = new Map();
    for (const [place, finding] of [...entries, ...notes.map(narrowing)]) groups.set(String(finding), [...(groups.get(String(finding)) ?? []), place]);
    const isMany = this.phrases.ringed && entries.length + notes.length > this.puzzle.steps.few;
    if (isMany && groups.size > 1) return this.phrases["gives-shown"];
    const findings = [...groups].map(([finding, places]) => {
      const [name, ...values] = finding.split(",");
      const cells = isMany ? this.phrases.ringed : listed(places.map((place) => this.puzzle.places[place].name), "and");
      return phrase(finding in this.phrases ? finding : name, { cells, values: listed(values.map((value) => this.puzzle.names[value]), "or") });
    });
    return phrase("gives", { findings: findings.join("; ") });
  }

  gift(state) {
    const { places, blank, names } = this.puzzle;
    const place = places.findIndex(({ answer }, n) => state.entries[n] === null && answer !== blank);
    const text = say("gift", { place: places[place].name, value: names[this.answer(place)] });
    return { text: "", conclusion: text, area: [], letters: [], targets: [place], before: { entries: [] }, after: { entries: [[place, this.answer(place)]] } };
  }
}

/** The reader's board, on which steps are tried. It notes the move that ruled out each value. */
class HintBoard {
  constructor(hints, { entries }) {
    const start = new Map(hints.puzzle.steps.start);
    this.hints = hints;
    this.left = entries.map((value, place) => (value === null ? (start.get(place) ?? hints.choices) : [value]));
    this.written = new Set([...entries.keys()].filter((place) => entries[place] !== null));
    this.causes = new Map();
    this.moves = [];
  }

  leftAfter(place, gone) {
    return this.left[place].filter((value) => !gone.includes(value));
  }

  /** Whether a step's premises hold, and it finds something new. */
  allows({ needs, written = [], placed, gives }) {
    const hasAny = ([place, values]) => values.some((value) => this.left[place].includes(value));
    return written.every((place) => this.written.has(place)) && !needs.some(hasAny) && (gives.some(hasAny) || placed.some((place) => !this.written.has(place)));
  }

  take(step) {
    const move = { step, entries: [], notes: [], gone: new Map() };
    for (const [place, values] of step.gives.filter(([place]) => !this.written.has(place))) {
      const gone = this.left[place].filter((value) => values.includes(value));
      const left = (this.left[place] = this.leftAfter(place, gone));
      gone.forEach((value) => this.causes.set(`${place} ${value}`, move));
      move.gone.set(place, gone);
      if (step.placed.includes(place) || (gone.length && left.length === 1 && (step.text || this.hints.choices.length === 2))) {
        move.entries.push([place, left[0]]);
        this.written.add(place);
        this.causes.set(`${place}`, move);
      } else if (gone.length) move.notes.push([place, left]);
    }
    this.moves.push(move);
    return move;
  }

  /** A move, after those that it rests on. */
  leadingTo(last) {
    const needed = new Set([last]);
    for (const { step, entries, notes } of needed) {
      const narrowed = [...entries, ...notes].filter(([place]) => !step.placed.includes(place)).map(([place]) => [place, this.hints.choices]);
      const facts = [...step.needs, ...narrowed].flatMap(([place, values]) => values.map((value) => `${place} ${value}`));
      for (const fact of [...facts, ...(step.written ?? [])]) needed.add(this.causes.get(`${fact}`) ?? last);
    }
    return this.moves.filter((move) => needed.has(move));
  }
}

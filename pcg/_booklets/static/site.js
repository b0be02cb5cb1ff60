// The list of puzzles, and what every way of playing shares: undo, the check, hints, the finish and saving.
// The address names the open puzzle, by its key, its number or its printed id.
"use strict";

const WAYS = { marks: Marks, pieces: Pieces, rectangles: Rectangles };
const SAVE_FORMAT = 1;
const SAVED_UNDOS = 30;

let game = null;

function savedOf(key) {
  try {
    const saved = JSON.parse(localStorage.getItem(`pcg-${key}`));
    return saved?.format === SAVE_FORMAT && saved.states?.length ? saved : null;
  } catch {
    return null; // the browser may forbid storage
  }
}

class Game {
  constructor(puzzle) {
    Object.assign(this, { key: puzzle.key, title: puzzle.title });
    this.way = new WAYS[puzzle.way](puzzle, this);
    const saved = savedOf(this.key)?.states;
    this.states = saved?.every((state) => state && this.way.accepts(state)) ? saved : [this.way.start()];
    $("#table").replaceChildren(this.way.board);
    $("#tools").replaceChildren(...this.way.tools);
    $("#rules").textContent = puzzle.rules;
    this.hasAnswers = Boolean(puzzle.steps);
    $("#check").hidden = $("#hint").hidden = !this.hasAnswers;
    $("#help").textContent = this.hasAnswers ? `${this.way.help} ${say("help-keys")}` : this.way.help;
    this.advise();
  }

  get state() {
    return this.states.at(-1);
  }

  get isSolved() {
    return this.way.isSolved(this.state);
  }

  /** Makes a move. One that `continues` the last is undone with it. */
  change(state, continues = false) {
    if (!this.isSolved) this.record([...this.states.slice(0, continues ? -1 : undefined), state]);
  }

  undo() {
    if (this.states.length > 1) this.record(this.states.slice(0, -1));
  }

  restart() {
    this.record([...this.states, this.way.start()]);
  }

  record(states) {
    this.states = states;
    this.advise();
    const isBegun = JSON.stringify(this.state) !== JSON.stringify(this.way.start());
    const status = this.isSolved ? "solved" : isBegun ? "begun" : "";
    try {
      localStorage.setItem(`pcg-${this.key}`, JSON.stringify({ format: SAVE_FORMAT, status, states: states.slice(this.isSolved ? -1 : -SAVED_UNDOS) }));
    } catch {
      $("#message").textContent = say("unsaved");
    }
  }

  check() {
    const wrong = this.way.mistakes(this.state);
    const advice = { text: say("mistakes", { count: wrong.length }), view: { wrong }, next: this.way.without(this.state, wrong), action: "remove" };
    this.advise(wrong.length ? advice : { text: say("no-mistakes") });
  }

  /** Shows the next step, or else the mistakes that would make it false. A second request takes it. */
  hint() {
    if (this.advice.next) this.change(this.advice.next);
    else if (this.way.mistakes(this.state).length) this.check();
    else this.advise({ ...this.way.hint(this.state), action: "apply" });
  }

  advise(advice = {}) {
    this.advice = advice;
    $("#message").textContent = advice.text ?? "";
    $("#apply").textContent = advice.action ? say(advice.action) : "";
    if (!advice.next && document.activeElement === $("#apply")) this.way.board.focus({ preventScroll: true });
    $("#apply").hidden = !advice.next;
    this.show();
    if (advice.text) $("#advice").scrollIntoView({ block: "nearest" });
    if (this.isSolved) $("#message").textContent = [say("well-done"), this.title].filter(Boolean).join(" ");
  }

  show() {
    const { isSolved } = this;
    this.way.show(this.state, { ...this.advice.view, isSolved });
    $("#play").classList.toggle("solved", isSolved);
    $("#finish").hidden = !isSolved;
    $("#tools").hidden = isSolved;
    $("#check").disabled = $("#hint").disabled = isSolved || !this.hasAnswers;
    $("#undo").disabled = this.states.length < 2;
  }
}

function wantedPuzzle() {
  const wanted = location.hash.slice(1);
  return book.puzzles.find(({ key, number, id }) => [key, String(number), encodeURI(id)].includes(wanted));
}

/** Each puzzle's own script calls this, with its data as deflated JSON in base 64. */
async function receivePuzzle(packed) {
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const puzzle = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  if (puzzle.key !== wantedPuzzle()?.key) return;
  game = new Game(puzzle);
  $("#play").classList.remove("loading");
  game.way.board.focus({ preventScroll: true });
}

function showContents() {
  let count = 0;
  for (const link of document.querySelectorAll("[data-key]")) {
    const status = ["solved", "begun"].find((name) => name === savedOf(link.dataset.key)?.status);
    link.className = status ?? "";
    link.lastElementChild.textContent = status ? say(status) : "";
    count += status === "solved";
  }
  $("#tally").textContent = location.hash.length > 1 ? say("unknown") : say("tally", { count, total: book.puzzles.length });
}

function openAddress() {
  const listed = wantedPuzzle();
  game = null;
  $("#contents").hidden = Boolean(listed);
  $("#play").hidden = !listed;
  if (!listed) return showContents();
  const next = book.puzzles[book.puzzles.indexOf(listed) + 1];
  Object.assign($("#next"), { href: `#${next?.key ?? ""}`, textContent: say(next ? "next" : "contents") });
  $("#play h1").replaceChildren(listed.name, " ", html("small", {}, [listed.type, listed.grade, listed.byline].filter(Boolean).join(" · ")));
  $("#play").classList.add("loading");
  $("#message").textContent = "";
  const script = html("script", { src: `puzzle-${listed.key}.js` });
  script.onload = () => script.remove();
  script.onerror = () => ($("#message").textContent = say("not-loaded"));
  document.head.append(script);
  scrollTo(0, 0);
}

function pressKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isCommand = event.ctrlKey || event.metaKey;
  const isForControl = event.target.closest("button, a") && [" ", "Enter"].includes(key);
  if (!game || event.altKey || isForControl || (isCommand && key !== "z")) return;
  const shared = { z: "undo", u: "undo", h: "hint", c: "check" }[key];
  if (shared) $(`#${shared}`).click();
  else if (!game.way.key(key)) return;
  event.preventDefault();
}

for (const name of ["undo", "check", "hint", "restart"]) $(`#${name}`).onclick = () => game?.[name]();
$("#apply").onclick = () => game.change(game.advice.next);
addEventListener("keydown", pressKey);
addEventListener("hashchange", openAddress);
openAddress();

// The list of puzzles, and what every way of playing shares: undo, the check, hints, the finish and saving.
// The address names the open puzzle, by its key, its number or its id.
"use strict";

const WAYS = { marks: Marks, pieces: Pieces, rectangles: Rectangles };
const SAVED_UNDOS = 30;

let game = null;
let listedAt = 0; // how far the list of puzzles was scrolled

/** Shows a message, with its `conclusion` kept in view, and any button. */
function tell({ text = "", conclusion = "", action = "", act = null } = {}) {
  if (!act && document.activeElement === $("#apply")) game?.way.board.focus({ preventScroll: true });
  $("#message").replaceChildren(...(conclusion ? [`${text} `, html("b", {}, conclusion)] : text ? [text] : []));
  Object.assign($("#apply"), { textContent: action && say(action), hidden: !act, onclick: act });
  if (text) $("#side").scrollTop = $("#message").scrollTop = 0;
}

class Game {
  constructor(puzzle) {
    Object.assign(this, { key: puzzle.key, title: puzzle.title });
    this.way = new WAYS[puzzle.way](puzzle, this);
    this.states = [this.way.start()];
    $("#table").replaceChildren(this.way.board);
    $("#tools").replaceChildren(...this.way.tools);
    $("#rules").textContent = puzzle.rules;
    $("#clues ul").replaceChildren(...(puzzle.clues ?? []).map((clue) => html("li", {}, clue)));
    $("#clues").hidden = !puzzle.clues?.length;
    $("#options [name=clashes]").parentElement.hidden = !puzzle.clashes;
    this.hasAnswers = Boolean(puzzle.steps);
    $("#check").hidden = $("#hint").hidden = !this.hasAnswers;
    $("#help").textContent = this.hasAnswers ? `${this.way.help} ${say("help-keys")}` : this.way.help;
    this.catchUp();
    this.advise();
  }

  /** Takes up any moves that another tab has saved, so that this one never writes over them. */
  catchUp() {
    const { states } = kept.read(this.key);
    if (JSON.stringify(states) === this.saved) return;
    this.saved = JSON.stringify(states);
    if (!states?.length || !states.every((state) => state && this.way.accepts(state))) return;
    this.states = states;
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
    if (this.isSolved && !confirm(say("restart-sure"))) return;
    if (this.isSolved) kept.write(`${this.key}-time`, {});
    this.record([...this.states, this.way.start()]);
  }

  record(states) {
    this.states = states;
    this.advise(!this.isSolved && this.way.isFull(this.state) ? { text: say("full") } : {});
    const isBegun = JSON.stringify(this.state) !== JSON.stringify(this.way.start());
    const saved = { status: this.isSolved ? "solved" : isBegun ? "begun" : "", states: states.slice(this.isSolved ? -1 : -SAVED_UNDOS) };
    if (kept.write(this.key, saved)) this.saved = JSON.stringify(saved.states);
    else tell({ text: say("unsaved") });
  }

  check() {
    const wrong = this.way.mistakes(this.state);
    const advice = { text: say("mistakes", { count: wrong.length }), view: { wrong }, next: this.way.without(this.state, wrong), action: "remove" };
    this.advise(wrong.length ? advice : { text: say("no-mistakes") });
  }

  /** Shows the next step, or else the mistakes that would make it false. It never changes the board. */
  hint() {
    if (this.way.mistakes(this.state).length) this.check();
    else this.advise({ ...this.way.hint(this.state), action: "apply" });
  }

  advise(advice = {}) {
    this.advice = advice;
    tell(this.isSolved ? { text: [say("well-done"), this.title].filter(Boolean).join(" ") } : { ...advice, act: advice.next && (() => this.change(advice.next)) });
    this.show();
  }

  show() {
    const { isSolved } = this;
    this.way.show(this.state, { ...this.advice.view, isSolved });
    $("#play").classList.toggle("solved", isSolved);
    $("#finish").hidden = !isSolved;
    $("#tools").hidden = isSolved;
    $("#check").disabled = $("#hint").disabled = isSolved || !this.hasAnswers;
    $("#undo").disabled = this.states.length < 2;
    showTime();
  }
}

function wantedPuzzle() {
  const wanted = location.hash.slice(1).toLowerCase();
  return book.puzzles.find(({ key, number, id }) => [key, String(number), encodeURI(id).toLowerCase()].includes(wanted));
}

/** Each puzzle's own script calls this, with its data as deflated JSON in base 64. */
async function receivePuzzle(packed) {
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const puzzle = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  if (puzzle.key !== wantedPuzzle()?.key) return;
  game = new Game(puzzle);
  $("#play").classList.remove("loading");
  game.show();
  game.way.board.focus({ preventScroll: true });
}

function showContents() {
  let count = 0;
  for (const link of document.querySelectorAll("[data-key]")) {
    const status = ["solved", "begun"].find((name) => name === kept.read(link.dataset.key).status);
    link.className = status ?? "";
    link.lastElementChild.textContent = status ? say(status) : "";
    count += status === "solved";
  }
  $("#tally").textContent = location.hash.length > 1 ? say("unknown") : say("tally", { count, total: book.puzzles.length });
}

function openAddress() {
  const listed = wantedPuzzle();
  const left = game?.key;
  game = null;
  if (listed && !$("#contents").hidden) listedAt = scrollY;
  $("#contents").hidden = Boolean(listed);
  $("#play").hidden = !listed;
  if (!listed) {
    showContents();
    scrollTo(0, listedAt);
    return $(`[data-key="${left}"]`)?.focus();
  }
  const next = book.puzzles[book.puzzles.indexOf(listed) + 1];
  Object.assign($("#next"), { href: `#${next?.key ?? ""}`, textContent: say(next ? "next" : "contents") });
  $("#play h1").replaceChildren(listed.name, " ", html("small", {}, [listed.type, listed.grade, listed.byline].filter(Boolean).join(" · ")));
  $("#play").classList.add("loading");
  tell();
  showTime();
  const script = html("script", { src: `puzzle-${listed.key}.js` });
  script.onload = () => script.remove();
  script.onerror = () => wantedPuzzle() === listed && tell({ text: say("not-loaded"), action: "retry", act: openAddress });
  document.head.append(script);
  scrollTo(0, 0);
}

function pressKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isCommand = event.ctrlKey || event.metaKey;
  const isForControl = event.target.closest("button, a, input, summary") && [" ", "Enter"].includes(key);
  if (!game || event.altKey || isForControl || (isCommand && key !== "z")) return;
  const shared = { z: "undo", u: "undo", h: "hint", c: "check", a: "apply" }[key];
  if (shared) $(`#${shared}`).click();
  else if (!game.way.key(key)) return;
  event.preventDefault();
}

for (const name of ["undo", "check", "hint", "restart"]) $(`#${name}`).onclick = () => game?.[name]();
// Once a pointer has used a button, the keys are the board's again.
$("#play").onclick = ({ detail, target }) => detail && target.closest("button, label") && setTimeout(() => game?.way.board.focus({ preventScroll: true }));
addEventListener("keydown", pressKey);
addEventListener("hashchange", openAddress);
visualViewport.onresize = () => $("#play").classList.toggle("zoomed", visualViewport.scale > 1.05);
kept.follow((event) => {
  if (game) game.catchUp();
  if (!wantedPuzzle() && !(event instanceof UIEvent)) showContents();
});
history.scrollRestoration = "manual";
showOptions();
openAddress();
if (location.protocol !== "file:" && top === self) navigator.serviceWorker?.register("offline.js").catch(() => {}); // it plays without

// The Make screen. Each change asks for the book again, and the server reuses any puzzles that it has already found.

import { writeAddress } from "./address.js";
import { Channel, randomSeed } from "./api.js";
import { $, counted, html } from "./dom.js";
import { PuzzleChoices } from "./make_form.js";
import { numberIn, Settings } from "./settings.js";
import { Work } from "./work.js";

const TYPING_MS = 400;
const TEXTS = {
  types: "sudoku", grades: "easy,medium,hard,expert", format: "book", paper: "a4",
  title: "", subtitle: "", author: "", url: "", answers: "", per_page: "", theme: "", language: "", rules: "", needs: "",
};
const SWITCHES = { large_print: false, nudges: false, hide_grades: false, cut_outs: false, black_and_white: false };
const FIRST_BOARD = "--...xx.xx-..xxxxxxx-..xxxxxxx-..xxxxxxx-..xxxxxxx-...xxxxx-....xxx";
const BOOK = { ...TEXTS, ...SWITCHES, count: "12", seed: "1", board: FIRST_BOARD, pattern: "" };
const VIEW = { view: "pages", puzzle: "", stopped: false };
const PAGE_NAMES = { cover: "Cover", book: "Page", answers: "Answers, page" };

const settings = new Settings($("#make-form"), {
  defaults: { ...BOOK, ...VIEW },
  onChange: changed,
  save: (replace) => writeAddress("make", settings.state, { replace }),
  isLive: true,
});
const menuChannel = new Channel($("#make-error"));
const work = new Work($("#make-work"), $("#make-error"));
const saving = new Work($("#make-saving"), $("#make-error"));
let recipeNotes = [];
let choices = null;
let book = null; // null while what is on show is out of date

export async function open(state) {
  settings.load(state);
  if (!choices) {
    const menu = await menuChannel.ask("make/types");
    if (!menu) return;
    choices = new PuzzleChoices(settings, menu.types);
  }
  if (["url", "subtitle", "author", "per_page", "nudges", "hide_grades", "cut_outs"].some((key) => settings.values[key])) $("#make-more").open = true;
  if (settings.values.rules || settings.values.needs) $("#make-finer").open = true;
  recipeNotes = [];
  choices.show();
  refresh();
}

export function close() {
  menuChannel.cancel();
  work.drop();
  saving.drop();
  showSite(null);
}

function changed(changes, isGesture) {
  if (!choices) return;
  if (Object.keys(changes).some((key) => key in BOOK)) {
    settings.record({ stopped: false, puzzle: "" });
    recipeNotes = [];
    choices.show();
    refresh({ delay: isGesture ? TYPING_MS : 0 });
  } else if ("stopped" in changes || (book && changes.view === "play" && !book.site)) refresh();
  else show();
}

function request(site) {
  const { values } = settings;
  const plain = Object.fromEntries(Object.keys({ ...TEXTS, ...SWITCHES }).map((key) => [key, values[key]]));
  return ["make/book", { ...plain, ...choices.drawings(), count: numberIn(values.count), seed: numberIn(values.seed), site }];
}

async function refresh({ delay = 0 } = {}) {
  const { values } = settings;
  book = null;
  work.drop();
  saving.drop();
  show();
  if (values.stopped) return;
  const outcome = await work.follow(...request(values.view === "play"), { delay, retry: refresh });
  if (!outcome) return;
  if (outcome.isCancelled) settings.record({ stopped: true });
  book = outcome.answer?.book ?? null;
  if (book && values.view === "play" && !book.site) return refresh(); // Play was chosen meanwhile
  show();
}

function show() {
  const { view, stopped } = settings.values;
  for (const button of $("#make-views").children) button.setAttribute("aria-pressed", button.value === view);
  for (const part of document.querySelectorAll("#make-book [data-view]")) part.hidden = part.dataset.view !== view;
  $("#make-stopped").hidden = !stopped;
  $("#make-book").classList.toggle("stale", !book);
  for (const button of document.querySelectorAll(".needs-book")) button.disabled = !book;
  $("#make-summary").textContent = book ? `${book.title}: ${counted(book.puzzles.length, "puzzle")} on ${counted(book.documents.book.pages, "page")}` : "";
  $("#make-notes").replaceChildren(...[...recipeNotes, ...(book?.notes ?? [])].map((note) => html("li", {}, note)));
  showSite(view === "play" ? book : null);
  if (!book) return;
  for (const button of document.querySelectorAll("#make-downloads [value]")) button.hidden = !book.documents[button.value];
  $("#make-shell").textContent = book.command.shell;
  $("#make-command").textContent = book.command.text;
  $("#make-copied").textContent = "";
  showPages();
}

/** Each picture stays until its successor has loaded, so the pages change without a flash or a jump. */
function showPages() {
  const list = $("#make-pages");
  const pages = Object.keys(PAGE_NAMES).flatMap((part) => Array.from({ length: book.documents[part]?.pages ?? 0 }, (_, i) => [part, i + 1]));
  while (list.children.length > pages.length) list.lastChild.remove();
  pages.forEach(([part, number], i) => {
    const figure = list.children[i] ?? list.appendChild(emptyPage());
    const [link, picture, caption] = figure.querySelectorAll("*");
    const [width, height] = book.documents[part].size;
    figure.className = part;
    caption.textContent = part === "cover" ? PAGE_NAMES.cover : `${PAGE_NAMES[part]} ${number}`;
    Object.assign(picture, { width, height, alt: caption.textContent });
    const source = `/api/make/pages/${book.job}/${part}/${number}.png`;
    if (picture.getAttribute("src") !== source) picture.src = link.href = source;
  });
}

function emptyPage() {
  const link = html("a", { target: "_blank", title: "See it larger" }, html("img", { loading: "lazy" }));
  return html("figure", {}, link, html("figcaption", { "aria-hidden": true }));
}

/** Each site has a new frame, since a change of address in an old one would make a step for Back. */
function showSite(shown) {
  const [holder, site] = [$("#make-site"), shown?.site ?? ""];
  if (holder.dataset.site === site) return;
  holder.dataset.site = site;
  if (!site) return holder.replaceChildren();
  const frame = html("iframe", { title: "The puzzles, to play", src: `${site}/site/index.html#${encodeURIComponent(settings.values.puzzle)}` });
  frame.onload = () => frame.contentWindow.addEventListener("hashchange", ({ target }) => settings.record({ puzzle: target.location.hash.slice(1) }));
  holder.replaceChildren(frame);
}

const download = (ending) => saving.download(...request(false), ({ book }) => [`${book.files}/book${ending}`, book.stem + ending]);

async function openRecipe({ target }) {
  const text = await target.files[0].text();
  target.value = "";
  const opened = await menuChannel.ask("make/recipe", { text });
  if (!opened) return;
  settings.change({ ...BOOK, ...opened.settings });
  recipeNotes = opened.notes;
  show();
}

for (const button of $("#make-views").children) button.onclick = () => settings.change({ view: button.value });
for (const button of document.querySelectorAll("#make-downloads [value]")) button.onclick = () => download(button.value === "book" ? ".pdf" : `-${button.value}.pdf`);
$("#make-manifest").onclick = () => download(".json");
$("#make-zip").onclick = () => saving.download(...request(true), ({ book }) => [`${book.site}/site.zip`, `${book.stem}-site.zip`]);
$("#make-save").onclick = () => download(".toml");
$("#make-open").onclick = () => $("#make-file").click();
$("#make-file").onchange = openRecipe;
$("#make-shuffle").onclick = () => settings.change({ seed: String(randomSeed()) });
$("#make-stopped button").onclick = () => settings.change({ stopped: false });
$("#make-copy").onclick = async () => {
  getSelection().selectAllChildren($("#make-command"));
  $("#make-copied").textContent = await navigator.clipboard.writeText(book.command.text).then(() => "Copied.", () => "Press Ctrl-C to copy it.");
};

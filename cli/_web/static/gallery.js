// The Gallery screen. A favourite is its domain and its genome, so the address holds it and the server can draw it again.

import { writeAddress } from "./address.js";
import { Channel, randomSeed } from "./api.js";
import { $, counted, html, makeButton } from "./dom.js";
import { listIn, numberIn, Settings } from "./settings.js";
import { Work } from "./work.js";

const TYPING_MS = 400;
const SEARCH = { domain: "biominoes", count: "12", distance: "1", seed: "1", starts: "" };

const settings = new Settings($("#gallery-form"), {
  defaults: { ...SEARCH, kept: "", stopped: false },
  onChange: changed,
  save: (replace) => writeAddress("gallery", settings.state, { replace }),
  isLive: true,
});
const menuChannel = new Channel($("#gallery-error"));
const searching = new Work($("#gallery-work"), $("#gallery-error"));
const drawing = new Work($("#gallery-drawing"), $("#gallery-kept-error"));
const saving = new Work($("#gallery-saving"), $("#gallery-error"));
const pictures = new Map(); // the address of each item's picture
let menu = null;

const favourites = () => listIn(settings.values.kept, " ");
const specOf = (item) => item.split("~")[0];
const usableStarts = () => favourites().filter((item) => specOf(item) === settings.values.domain);

export async function open(state) {
  settings.load(state);
  menu ??= await menuChannel.ask("gallery/domains");
  if (!menu) return;
  showDomain();
  search();
  drawFavourites();
}

export function close() {
  menuChannel.cancel();
  searching.drop();
  drawing.drop();
  saving.drop();
}

function changed(changes, isGesture) {
  if (!menu) return;
  if ("kept" in changes) return drawFavourites();
  settings.record({ stopped: false });
  search(isGesture ? TYPING_MS : 0);
  showFavourites();
}

function showDomain() {
  const [name, given = ""] = settings.values.domain.split(":");
  const { summary, options } = menu.domains[name] ?? { options: {} };
  const chosen = new Map(listIn(given).map((setting) => setting.split("=")));
  const selects = Object.entries(options ?? {}).map(([key, values]) => {
    const select = html("select", { "data-key": key }, values.map((value) => new Option(value, value, false, value === chosen.get(key))));
    return html("label", { class: "field" }, html("span", {}, key[0].toUpperCase() + key.slice(1)), select);
  });
  if (!$("#gallery-domain").length) $("#gallery-domain").append(...Object.keys(menu.domains).map((domain) => new Option(domain)));
  $("#gallery-domain").value = name;
  $("#gallery-about").textContent = summary ?? "";
  $("#gallery-options").replaceChildren(...selects);
}

function searchRequest() {
  const { domain, count, distance, seed, starts } = settings.values;
  return ["gallery/search", { domain, starts, count: numberIn(count), distance: numberIn(distance), seed: numberIn(seed) }];
}

const drawRequest = (items) => ["gallery/favourites", { kept: items }];

async function search(delay = 0) {
  searching.drop();
  showResults(null);
  if (settings.values.stopped) return;
  const outcome = await searching.follow(...searchRequest(), { delay, retry: search });
  if (outcome?.isCancelled) settings.record({ stopped: true });
  if (outcome) showResults(outcome.answer);
}

/** With no `found`, the earlier results stay, and are shown to be out of date. */
function showResults(found) {
  const starts = listIn(settings.values.starts, " ").length;
  $("#gallery-stopped").hidden = !settings.values.stopped;
  $("#gallery-results").classList.toggle("stale", !found);
  $("#gallery-summary").textContent = found ? counted(found.results.length, "result") + (starts ? `, from ${counted(starts, "favourite")}` : "") : "";
  $("#gallery-notes").replaceChildren(...(found?.note ? [html("li", {}, found.note)] : []));
  offer($("#gallery-zip"), found);
  if (!found) return;
  $("#gallery-results .tiles").replaceChildren(...found.results.map(({ item, quality }, i) => tile(item, `result ${i + 1}`, quality)));
  showFavourites();
}

async function drawFavourites() {
  drawing.drop();
  offer($("#gallery-kept-zip"), null);
  showFavourites();
  if (!favourites().length) return;
  const outcome = await drawing.follow(...drawRequest(settings.values.kept), { retry: drawFavourites });
  if (!outcome?.answer) return;
  offer($("#gallery-kept-zip"), outcome.answer);
  showFavourites();
}

/** Notes where an answer's pictures are, and shows the button for their zip file. */
function offer(button, answer) {
  for (const { item, picture } of answer?.results ?? []) pictures.set(item, `${answer.files}/pictures/${picture}`);
  button.hidden = !answer?.results.length;
}

function showFavourites() {
  const [items, tiles] = [favourites(), $("#gallery-kept .tiles")];
  if (tiles.dataset.shown !== items.join()) tiles.replaceChildren(...items.map((item, i) => tile(item, `favourite ${i + 1}`)));
  tiles.dataset.shown = items.join();
  for (const figure of document.querySelectorAll(".tiles figure")) {
    const [{ item }, star] = [figure.dataset, figure.querySelector("button")];
    star.setAttribute("aria-pressed", items.includes(item));
    star.disabled = !items.includes(item) && items.length >= menu.most_favourites;
    const [picture, source] = [figure.querySelector("img"), pictures.get(item)];
    if (source && picture.getAttribute("src") !== source) picture.src = source;
  }
  $("#gallery-again").disabled = !usableStarts().length;
  $("#gallery-clear").hidden = !items.length;
  $("#gallery-advice").textContent = advice(items);
}

function advice(items) {
  if (!items.length) return "Press a result’s star to keep it here.";
  if (items.length >= menu.most_favourites) return "That is as many as the gallery keeps.";
  return usableStarts().length < items.length ? "A search starts only from the favourites of the chosen domain and options." : "";
}

function tile(item, name, quality) {
  const toggle = () => settings.change({ kept: (favourites().includes(item) ? favourites().filter((other) => other !== item) : [...favourites(), item]).join(" ") });
  const file = `${item.split(/[:~]/)[0]}-${name.replace(" ", "-")}.png`;
  const save = () => saving.download(...drawRequest(item), ({ files, results }) => [`${files}/pictures/${results[0].picture}`, file]);
  const caption = html(
    "figcaption",
    {},
    makeButton(toggle, { type: "button", "aria-label": `Keep ${name}` }, "★"),
    html("span", { class: "note", title: "Quality, from 0 to 1" }, quality?.toFixed(2)),
    makeButton(save, { type: "button", class: "png", "aria-label": `Download ${name} as PNG` }, "PNG"),
  );
  const picture = html("img", { alt: `Picture of ${name}`, title: specOf(item) });
  picture.onload = () => picture.classList.toggle("small", picture.naturalWidth < 2 * picture.width);
  return html("figure", { "data-item": item }, picture, caption);
}

$("#gallery-domain").oninput = ({ target }) => {
  settings.change({ domain: target.value, starts: "" });
  showDomain();
};
$("#gallery-options").oninput = ({ currentTarget }) => {
  const unusual = [...currentTarget.querySelectorAll("select")].filter((select) => select.selectedIndex > 0);
  const options = unusual.map((select) => `${select.dataset.key}=${select.value}`).join();
  settings.change({ domain: $("#gallery-domain").value + (options && `:${options}`), starts: "" });
};
$("#gallery-generate").onclick = () => settings.change({ seed: String(randomSeed()), starts: "" });
$("#gallery-again").onclick = () => settings.change({ seed: String(randomSeed()), starts: usableStarts().join(" ") });
$("#gallery-clear").onclick = () => settings.change({ kept: "" });
$("#gallery-stopped button").onclick = () => settings.change({ stopped: false });
$("#gallery-zip").onclick = () => saving.download(...searchRequest(), ({ files }) => [`${files}/pictures.zip`, "results.zip"]);
$("#gallery-kept-zip").onclick = () => saving.download(...drawRequest(settings.values.kept), ({ files }) => [`${files}/pictures.zip`, "favourites.zip"]);

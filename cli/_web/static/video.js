// The Video games screen: its menus, buttons and keys, and the words around the picture of an episode.

import { writeAddress } from "./address.js";
import { Channel, isCompiling } from "./api.js";
import { $, html, whole } from "./dom.js";
import { Episode } from "./episode.js";
import { takeKeys } from "./keys.js";
import { listenToPad } from "./pad.js";
import { Settings } from "./settings.js";

const KEYS = { arrowup: "U", arrowleft: "L", arrowdown: "D", arrowright: "R", w: "U", a: "L", s: "D", d: "R", " ": "S", ".": "N" };
const ENDINGS = { win: "Won", lose: "Lost", none: "Over, with no winner" };

const control = Object.fromEntries([...document.querySelectorAll("#screen [name], #arcade [name]")].map((part) => [part.name, part]));
const [picture, errorLine] = [$("#screen img"), $("#screen .error")];
// Until the user sets the clock, the game decides.
const settings = new Settings($("#arcade"), { defaults: { clock: null }, onChange: changed });
const menuChannel = new Channel(errorLine);
let games = null;
let episode = null;
let early = []; // input that came before the level's first picture
let isNewStep = false; // the next change of the actions makes a step for Back
let savedActions = "";

const chosenGame = () => games[control.game.selectedIndex];
const nextLevel = () => chosenGame().levels[control.level.selectedIndex + 1];
const knownWin = () => chosenGame().wins[control.level.selectedIndex];
const howToPlay = () => ({ agent: control.agent.value, speed: control.speed.valueAsNumber, isRealTime: control.clock.checked });

export async function open(state) {
  if (!games) {
    setText("#doing", "Loading…");
    const menu = await menuChannel.ask("games");
    if (!menu) return menuChannel.failure && show();
    games = menu.games;
    control.game.append(...games.map(({ name }) => html("option", { value: name }, name)));
    control.agent.append(...menu.agents.map((name) => html("option", { value: name }, name)));
  }
  settings.load(state);
  listLevels(state);
  const missing = ["game", "level"].find((name) => state[name] && state[name] !== control[name].value);
  await begin(missing ? "" : state.actions ?? "", true);
  if (missing && episode?.frame) menuChannel.report({ message: `There is no ${missing} ${state[missing]} here, so this is the first.`, isRefusal: true });
}

export function close() {
  menuChannel.cancel();
  episode?.close();
  [episode, early] = [null, []];
}

/** Lists the chosen game's levels, and fills the form from `state`. */
function listLevels(state) {
  const { goal, levels } = chosenGame();
  setText("#goal", goal);
  control.level.replaceChildren(...levels.map(({ number, title }) => html("option", { value: number }, title ? `${number}: ${title}` : String(number))));
  settings.load(state);
}

/** Starts the chosen level. Actions that the server refuses give way to the start, under their error. */
async function begin(actions, replace) {
  episode?.close();
  menuChannel.cancel();
  const place = { game: control.game.selectedIndex, level: control.level.selectedIndex };
  const begun = (episode = new Episode(place, errorLine, howToPlay, show));
  isNewStep = false;
  save(actions, replace);
  await begun.goTo(actions);
  if (begun !== episode) return;
  const { failure } = begun.frames;
  for (const action of early.splice(0)) if (begun.frame) action();
  if (!failure?.isRefusal || !actions) return;
  await begin("", true);
  if (episode?.frame) menuChannel.report(failure);
}

function save(actions, replace) {
  const { game, level } = settings.values;
  savedActions = actions;
  writeAddress("video", { ...settings.state, game, level, actions: actions || null }, { replace });
}

/** Writes only what has changed, so that a screen reader does not repeat itself at each tick. */
function setText(selector, text) {
  if ($(selector).textContent !== text) $(selector).textContent = text;
}

function show() {
  const frame = episode?.frame;
  $("#level-stage").setAttribute("aria-busy", !frame);
  $("#ending").hidden = !episode?.isOver;
  setText("#doing", doing());
  setText("#figures", frame ? `score ${frame.score} · tick ${whole(frame.actions.length)} · time limit ${whole(frame.time_limit)}` : "");
  if (!frame) return errorLine.textContent && picture.removeAttribute("src");
  if (frame.actions !== savedActions) {
    save(frame.actions, !isNewStep);
    isNewStep = false;
  }
  if (picture.getAttribute("src") !== frame.picture) picture.src = frame.picture;
  picture.alt = `${chosenGame().name}, level ${control.level.value}`;
  control.clock.checked = settings.values.clock ?? frame.is_lively;
  showButtons(frame);
  if (episode.isOver) showEnding(frame);
}

function doing() {
  if (!episode?.frame) return errorLine.textContent ? "The level did not load" : "Loading…";
  const { winner, actions, is_lively: isLively, is_lost: isLost } = episode.frame;
  if (episode.isOver) return ENDINGS[winner];
  if (isLost) return "This cannot be won any more. Undo, or restart.";
  if (episode.isWatching) return episode.isThinking ? "Thinking…" : "Watching";
  if (episode.isRunning) return "Playing";
  if (!(settings.values.clock ?? isLively)) return "Your move";
  return actions ? "Paused" : "Ready: move to begin";
}

function showButtons({ legal, actions }) {
  // A button that is truly disabled would lose the focus, and the end of a press.
  const allow = (button, isAllowed) => button.setAttribute("aria-disabled", !isAllowed);
  for (const button of document.querySelectorAll("#screen .pad [value]")) allow(button, legal.includes(button.value));
  allow(control.pause, episode.isRunning || episode.canResume);
  allow(control.watch, legal.length);
  allow(control.undo, actions);
  setText("#screen [name=pause]", episode.canResume && !episode.isRunning ? (actions ? "Resume" : "Start") : "Pause");
  setText("#arcade [name=watch]", episode.isWatching ? "Stop" : "Watch");
  control.solution.hidden = !knownWin();
}

function showEnding({ winner, reason }) {
  const [isWon, next] = [winner === "win", nextLevel()];
  $("#ending").dataset.winner = winner;
  setText("#ending b", `${ENDINGS[winner]}.`);
  setText("#reason", isWon && !next ? `${reason} That was the last level.` : reason);
  control.next.hidden = !(isWon && next);
}

/** Runs an action on the episode, as soon as there is one. Nothing waits out a compile, to be played unseen. */
function whenShown(action) {
  if (episode?.frame) action();
  else if (!errorLine.textContent && !isCompiling()) early.push(action);
}

function changed(changes) {
  if (!episode) return;
  if ("game" in changes) listLevels({ ...settings.state, level: null, clock: null });
  if ("game" in changes || "level" in changes) return changeLevel();
  save(savedActions, true);
  if ("agent" in changes) episode.changeAgent();
  if ("clock" in changes && !episode.isWatching) episode.stop();
}

function changeLevel() {
  early = [];
  begin("", false);
  $("#screen").scrollIntoView({ block: "nearest" });
}

function goOn() {
  if (episode.frame.winner !== "win" || !nextLevel()) return;
  settings.record({ level: String(nextLevel().number) });
  changeLevel();
}

/** Back returns to the game as it was before a restart, or before an agent took over. */
function restart() {
  isNewStep = savedActions !== "";
  return episode.goTo("");
}

function toggleWatch() {
  if (episode.isWatching || episode.isOver) return episode.stop();
  isNewStep = true;
  episode.watch();
}

async function showWin() {
  const begun = episode;
  await restart();
  if (begun === episode && episode.frame.actions === "") episode.watch(knownWin());
}

const undo = () => episode.undo();
const togglePause = () => (episode.isRunning ? episode.pause() : episode.resume());
const press = (action) => whenShown(() => episode.press(action));
const repeat = (action) => episode?.frame && episode.repeat(action);
const release = (action) => episode?.release(action);

function pressKey(key, event) {
  const command = { u: undo, r: restart, p: togglePause, n: goOn, enter: episode?.isOver && goOn }[key];
  if (KEYS[key]) (event.repeat ? repeat : press)(KEYS[key]);
  else if (!command) return false;
  else if (!event.repeat || command === undo) whenShown(command);
  return true;
}

const BUTTONS = { undo, restart, again: restart, next: goOn, pause: togglePause, watch: toggleWatch, solution: showWin };
for (const [name, action] of Object.entries(BUTTONS)) {
  control[name].onclick = () => {
    if (control[name].closest("#ending")) picture.focus({ preventScroll: true }); // as the button is about to go
    $("#screen").scrollIntoView({ block: "nearest" });
    whenShown(action);
  };
}
picture.onload = () => (picture.style.maxHeight = `${2 * picture.naturalHeight}px`); // or a small level would blur
takeKeys(picture, pressKey);
listenToPad($("#screen .pad"), { press, repeat, release });
addEventListener("keyup", (event) => KEYS[event.key.toLowerCase()] && release(KEYS[event.key.toLowerCase()]));
addEventListener("blur", () => release());
document.addEventListener("visibilitychange", () => document.hidden && episode?.isRunning && episode.pause());

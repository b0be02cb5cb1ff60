// The Play screen: Connect-4 against an agent, with the agent's settings and the search behind its last move.
//
// In the address, `search` is "move" if the search for the last move is shown and "hint" for a hint's, and `node` is
// the line of its tree that was picked. The seed makes either search come out the same again. If it was `typed`, a new game keeps it.

import { addressOf, lastStateOf, writeAddress } from "./address.js";
import { Channel, randomSeed } from "./api.js";
import { moverAfter } from "./discs.js";
import { $, html, settingsOf } from "./dom.js";
import { closePosition, dropQueue, game, hasPosition, inTurn, openPosition, reply, showGame } from "./position.js";
import { SearchView } from "./search_view.js";
import { Settings } from "./settings.js";

const TITLES = { iterations: "Iterations", c: "C", depth: "Depth" };

const form = $("#opponent");
const settings = new Settings(form, { defaults: { typed: false }, onChange: changed });
const channel = new Channel($("#game .error"));
const menuChannel = new Channel($("#game .error"));
const view = new SearchView((node) => save({ ...shown, node }, true));
let agents = null;
let shown = {}; // the `search` and `node` of the address
let replied = null; // the search whose move is on its way to the board
let isStuck = false; // the agent's move has failed

const isAgentsTurn = (position) => (position.length % 2 === 1) === (form.side.value === "red");

function turnText(position) {
  const mover = moverAfter(position);
  if (!isAgentsTurn(position)) return `Your move, as ${mover}`;
  return isStuck ? `${mover} could not move` : `${mover} is thinking…`;
}

export function open(state) {
  const prepare = () => restore(state);
  openPosition(state.position ?? "", { prepare, onPosition, onNewGame, isAgentsTurn, isAgentStuck: () => isStuck, turnText });
}

export function close() {
  channel.cancel();
  menuChannel.cancel();
  view.clear();
  closePosition();
}

async function restore(state) {
  if (!agents) {
    agents = (await menuChannel.ask("agents"))?.agents;
    if (!agents) return false;
    form.agent.append(...agents.map(({ name }) => html("option", { value: name }, name)));
  }
  form.seed.defaultValue = randomSeed();
  settings.load(state);
  showControls(state);
  shown = { search: state.search, node: state.node };
  if (state.agent && state.agent !== form.agent.value) {
    menuChannel.report({ message: `This studio has no agent ${state.agent}, so ${form.agent.value} plays.`, isRefusal: true });
    shown = {};
  }
  return true;
}

function save(nowShown, replace) {
  shown = nowShown;
  const position = game.position || null;
  const { agent, seed } = settings.values;
  writeAddress("play", { position, ...settings.state, agent, seed, ...shown }, { replace });
  $("#study").href = addressOf("tutorial", { ...lastStateOf("tutorial"), position });
}

function onNewGame() {
  if (!settings.values.typed) settings.record({ seed: String(randomSeed()) });
}

/** The agent's reply shares a step for Back with the user's move, so that Back never lands on its turn. */
function onPosition(cause) {
  const { position, legal } = game;
  const needsReply = legal.length > 0 && isAgentsTurn(position);
  channel.cancel();
  view.clear();
  isStuck = false;
  save(cause === "agent" ? { search: "move" } : cause === "address" && !needsReply ? shown : {}, cause !== "user");
  $("#hint").setAttribute("aria-disabled", !legal.length || needsReply);
  if (needsReply) askForMove();
  else if (cause === "agent") view.show(replied);
  else if (shown.search === "hint" && legal.length) showSearch(position);
  else if (shown.search === "move" && position) showSearch(position.slice(0, -1));
}

/** Returns the agent's search of a position, or null if the request failed or is out of date. */
async function search(position, retry) {
  const asked = { position, agent: form.agent.value, ...settingsOf(form) };
  const answer = await channel.ask("move", asked, retry);
  return answer && { ...asked, ...answer };
}

async function askForMove() {
  const { position } = game;
  const stick = () => {
    isStuck = true;
    dropQueue();
  };
  isStuck = false;
  showGame();
  const found = await search(position, askForMove);
  if (found) reply(position, (replied = found).column, stick);
  else if (channel.failure) stick();
}

async function showSearch(position) {
  view.clear(`${form.agent.value} is searching…`);
  const found = await search(position, () => showSearch(position));
  if (found) view.show(found, shown.node);
  else if (channel.failure) view.clear();
}

function hint() {
  if (!game.legal.length || isAgentsTurn(game.position)) return;
  save({ search: "hint" }, true);
  showSearch(game.position);
}

/** Gives the chosen agent its own controls, and fills the form from `state`. */
function showControls(state) {
  const controls = Object.entries(agents[form.agent.selectedIndex].controls).reverse();
  $("#controls").replaceChildren(...controls.map(([name, [value, min, max]]) =>
    html("label", {}, TITLES[name], html("input", { name, type: "number", value, min, max, required: "", step: name === "c" ? "any" : 1 }))));
  settings.load(state);
}

function changed(changes) {
  if ("seed" in changes) settings.record({ typed: true });
  const { side, agent, seed } = settings.values;
  if ("agent" in changes) showControls({ side, agent, seed, typed: settings.state.typed });
  if (!hasPosition()) return;
  menuChannel.cancel();
  onPosition("user");
  if ("side" in changes) dropQueue();
  showGame();
}

$("#hint").onclick = () => inTurn(hint);

// The Play screen: Connect-4 against an agent, with the agent's settings and the search behind its last move.

import { Channel, randomSeed } from "./api.js";
import { showColumns, valueText } from "./board.js";
import { moverAfter } from "./discs.js";
import { $, counted, html, onChange, settingsOf, short } from "./dom.js";
import { inspect } from "./mcts.js";
import { game, goTo, openPosition } from "./position.js";
import { Viewport } from "./viewport.js";

const TITLES = { iterations: "Iterations", c: "C", ms: "Milliseconds", depth: "Depth" };

const form = $("#opponent");
const channel = new Channel($("#game .error"));
const viewport = new Viewport($("#top .viewport"), showTree);
let lastSearch = null;

export const isAgentsTurn = (position) => position.length % 2 !== Number(form.side.value);

export const turnText = (position) => (isAgentsTurn(position) ? `${moverAfter(position)} is thinking…` : `Your move, as ${moverAfter(position)}`);

function clearSearch() {
  channel.cancel();
  viewport.clear();
  $("#top .inspector").replaceChildren(html("span"), html("p", { class: "note" }, "After the agent's move, or a hint, its search appears here."));
}

export { clearSearch as onRestart, clearSearch as close };

export const open = ({ position }) => openPosition(position ?? "", { name: "play", onRestart: clearSearch, onPosition, isAgentsTurn, turnText });

export async function onPosition() {
  const { position, legal } = game;
  channel.cancel();
  $("#hint").disabled = !legal.length || isAgentsTurn(position);
  const column = legal.length && isAgentsTurn(position) && (await search(position));
  if (column) goTo(position + column);
}

/** Asks the agent for its move and shows its search. Returns its column, or null if the request failed or is out of date. */
async function search(position) {
  const agent = form.agent.value;
  const answer = await channel.ask("move", { position, agent, seed: randomSeed(), ...settingsOf(form) });
  if (!answer) return null;
  const effort = `${counted(answer.iterations, "iteration")} in ${answer.seconds.toFixed(3)} s`;
  const note = `Visits, and value to ${moverAfter(position)} from 0 to 1, by ${agent}: ${effort}.`;
  showColumns(answer.candidates, answer.column, answer.candidates.length ? note : `${agent} gives no figures.`);
  lastSearch = { root: labelled(answer.tree), position };
  viewport.fit();
  showTree(likeliestLine(answer.tree, answer.column));
  return answer.column;
}

function showTree(line) {
  const { picture, details } = inspect(lastSearch.root, lastSearch.position, line);
  viewport.show(...picture);
  $("#top .inspector").replaceChildren(...details);
}

function labelled(node) {
  node.lines = node.move ? [valueText(node), short(node.visits)] : [short(node.visits)];
  node.children?.sort((a, b) => a.move - b.move).forEach(labelled);
  return node;
}

function likeliestLine(root, column) {
  let line = "";
  let node = root.children.find((child) => child.move === column);
  while (node && line.length < 3) {
    line += node.move;
    node = node.children?.toSorted((a, b) => b.visits - a.visits)[0];
  }
  return line;
}

function showControls() {
  const controls = Object.entries(agents[form.agent.selectedIndex]?.controls ?? {}).reverse();
  $("#controls").replaceChildren(...controls.map(([name, [value, min, max]]) =>
    html("label", {}, TITLES[name], html("input", { name, type: "number", value, min, max, step: name === "c" ? "any" : 1 }))));
}

const { agents } = (await channel.ask("agents")) ?? { agents: [] };
form.agent.append(...agents.map(({ name }) => html("option", { value: name }, name)));
form.agent.onchange = showControls;
showControls();
onChange(form, () => goTo(game.position));
$("#hint").onclick = () => search(game.position);

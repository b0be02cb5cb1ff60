// Joins the parts. A tab's mode and position live in its own address, as #play/4453.

import { alphabetaLesson } from "./alphabeta.js";
import { Channel } from "./api.js";
import { Arcade } from "./arcade.js";
import { Board, showColumns } from "./board.js";
import { COLOURS, moverAfter } from "./discs.js";
import { onChange } from "./dom.js";
import { Lesson } from "./lesson.js";
import { mctsLesson } from "./mcts.js";
import { Opponent } from "./opponent.js";
import { ucgLesson } from "./ucg.js";

const $ = (selector) => document.querySelector(selector);
const MODES = ["play", "tutorial", "ucg", "video"];

let mode = "play";
let game = { position: "", legal: [], winner: null, line: [] };

const referee = new Channel($("#game .error"));
const board = new Board($("#board"), drop);
const opponent = new Opponent($("#opponent"), $("#top"), $("#game .error"));
const showRoot = (children, chosen) => showColumns(children, chosen, "MCTS so far: visits, and mean reward from 0 to 1.");
const gameLessons = [new Lesson($("#mcts"), mctsLesson(showRoot, drop)), new Lesson($("#alphabeta"), alphabetaLesson(drop))];
const ucg = new Lesson($("#ucg"), ucgLesson($("#elite"), (vertex) => ucg.pick(vertex)));
const arcade = new Arcade($("#arcade"), $("#screen"));

const isAgentsTurn = (position) => mode === "play" && position.length % 2 === opponent.side;

function drop(column) {
  if (game.legal.includes(column) && !isAgentsTurn(game.position)) goTo(game.position + column);
}

function undo() {
  let position = game.position.slice(0, -1);
  if (isAgentsTurn(position)) position = position.slice(0, -1);
  if (!$("#undo").disabled) restart(position);
}

function restart(position) {
  opponent.forget();
  return goTo(position);
}

/** Returns whether the position was legal. */
async function goTo(position) {
  const answer = await referee.ask("position", { position });
  if (!answer) return false;
  game = answer;
  opponent.channel.cancel();
  history.replaceState(null, "", `#${mode}/${game.position}`);
  showGame();
  if (mode === "tutorial") {
    for (const lesson of gameLessons) {
      if (game.legal.length) lesson.load({ position: game.position });
      else lesson.clear("The game is over. Undo, or start a new one.");
    }
  }
  reply();
  return true;
}

async function reply() {
  const { position, legal } = game;
  const column = legal.length && isAgentsTurn(position) && (await opponent.think(position));
  if (column) goTo(position + column);
}

function showGame() {
  const { position, legal, winner } = game;
  const isOurs = legal.length > 0 && !isAgentsTurn(position);
  board.show(game, isOurs);
  $("#position").position.value = position;
  $("#hint").disabled = !isOurs;
  $("#undo").disabled = position.length <= (isAgentsTurn("") ? 1 : 0);
  let status = `${moverAfter(position)} to move`;
  if (!legal.length) status = winner === null ? "A draw" : `${COLOURS[winner]} wins`;
  else if (mode === "play") status = isOurs ? `Your move, as ${moverAfter(position)}` : `${moverAfter(position)} is thinking…`;
  $("#status").textContent = status;
}

async function open(wanted, position) {
  mode = MODES.includes(wanted) ? wanted : "play";
  $("main").dataset.mode = mode;
  for (const part of document.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.split(" ").includes(mode);
  for (const button of $("nav").children) button.setAttribute("aria-pressed", button.dataset.mode === mode);
  for (const lesson of [...gameLessons, ucg]) lesson.clear("");
  if (mode === "ucg") ucg.load({});
  if (mode === "video") arcade.open();
  else arcade.pause();
  if (!(await restart(position)) && referee.errorLine.textContent) {
    const complaint = referee.errorLine.textContent;
    await restart("");
    referee.errorLine.textContent = complaint;
  }
}

function openAddress() {
  const [wanted, position = ""] = location.hash.slice(1).split("/");
  open(wanted, position);
}

function pressKey(event) {
  const isTyping = event.target.matches("input, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || $("#game").hidden) return;
  if (/^[1-7]$/.test(event.key)) drop(Number(event.key));
  else if (event.key.toLowerCase() === "u") undo();
  else if (event.key === "ArrowLeft" || event.key === "ArrowRight") board.shiftFocus(event.key === "ArrowLeft" ? -1 : 1);
  else return;
  event.preventDefault();
}

for (const button of $("nav").children) button.onclick = () => open(button.dataset.mode, game.position);
$("#undo").onclick = undo;
$("#restart").onclick = () => restart("");
$("#hint").onclick = () => opponent.think(game.position);
onChange($("#opponent"), () => goTo(game.position));
onChange($("#position"), (event) => restart(event.target.value));
addEventListener("keydown", pressKey);
addEventListener("hashchange", openAddress);

await opponent.loadMenu();
openAddress();

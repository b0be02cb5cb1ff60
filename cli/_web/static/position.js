// The Connect-4 position that Play and Tutorial share, with its board, buttons and keys. The open screen may
// have the hooks `onRestart()`, `onPosition()`, `isAgentsTurn(position)` and `turnText(position)`.

import { writeAddress } from "./address.js";
import { Channel } from "./api.js";
import { Board, showColumns } from "./board.js";
import { COLOURS, moverAfter } from "./discs.js";
import { $, onChange } from "./dom.js";

export let game = { position: "", legal: [], winner: null, line: [] };
let screen = {};

const channel = new Channel($("#game .error"));
const board = new Board($("#board"), drop);
const isAgentsTurn = (position) => screen.isAgentsTurn?.(position);

/** Hands the position to a newly opened screen. An illegal one gives way to the empty board, under its error. */
export async function openPosition(position, newScreen) {
  screen = newScreen;
  if (!(await restart(position)) && channel.errorLine.textContent) {
    const error = channel.errorLine.textContent;
    await restart("");
    channel.errorLine.textContent = error;
  }
}

export function drop(column) {
  if (game.legal.includes(column) && !isAgentsTurn(game.position)) goTo(game.position + column);
}

function undo() {
  let position = game.position.slice(0, -1);
  if (isAgentsTurn(position)) position = position.slice(0, -1);
  if (!$("#undo").disabled) restart(position);
}

function restart(position) {
  showColumns([], null, "");
  screen.onRestart?.();
  return goTo(position);
}

/** Shows a position once the server accepts it, and returns whether it did. */
export async function goTo(position) {
  const answer = await channel.ask("position", { position });
  if (!answer) return false;
  game = answer;
  writeAddress(screen.name, { position: game.position }, { replace: true });
  showGame();
  screen.onPosition?.();
  return true;
}

function showGame() {
  const { position, legal, winner } = game;
  board.show(game, !isAgentsTurn(position));
  $("#position").position.value = position;
  $("#undo").disabled = position.length <= (isAgentsTurn("") ? 1 : 0);
  if (legal.length) $("#status").textContent = screen.turnText?.(position) ?? `${moverAfter(position)} to move`;
  else $("#status").textContent = winner === null ? "A draw" : `${COLOURS[winner]} wins`;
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

$("#undo").onclick = undo;
$("#restart").onclick = () => restart("");
onChange($("#position"), (event) => restart(event.target.value));
addEventListener("keydown", pressKey);

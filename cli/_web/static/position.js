// The Connect-4 board of Play and Tutorial, with its buttons and keys. Each screen has a position of its own.
//
// The server knows the rules, so input waits in a queue and is carried out in order. A failure empties the queue.
//
// The open screen has `onPosition(cause)`, where the cause is "address", "user" or "agent". It may also have
// `prepare()`, which resolves to whether it is ready, `onNewGame()`, `isAgentsTurn(position)`, `isAgentStuck()` and
// `turnText(position)`.

import { foresee, reopen } from "./address.js";
import { Channel } from "./api.js";
import { Board, showColumns } from "./board.js";
import { COLOURS, moverAfter } from "./discs.js";
import { $ } from "./dom.js";
import { takeKeys } from "./keys.js";

const UNKNOWN = { position: "", legal: [], winner: null, line: [] };

export let game = UNKNOWN;
let screen = {};
let queue = []; // each step has a `run`, and a drop has its `column` too
let isWaiting = false; // for the server to accept a position
let visit = 0; // numbers each opening, so that a slow one can tell that it is stale

const channel = new Channel($("#game .error"));
const board = new Board($("#board"), drop);
const field = $("#position").position;
const isAgentsTurn = (position) => screen.isAgentsTurn?.(position);

export const hasPosition = () => game !== UNKNOWN;

/** Hands the board to a screen. An illegal position gives way to the empty board, under its error. */
export async function openPosition(position, newScreen) {
  const thisVisit = ++visit;
  [screen, isWaiting] = [newScreen, true];
  showGame();
  const isReady = (await screen.prepare?.()) ?? true;
  if (thisVisit !== visit) return;
  if (!isReady) return giveUp();
  await goTo(position, "address");
  const { failure } = channel;
  if (failure?.isRefusal && (await goTo("", "address"))) channel.report(failure);
}

export function closePosition() {
  visit += 1;
  channel.cancel();
  [game, queue, isWaiting] = [UNKNOWN, [], false];
  field.value = field.defaultValue = "";
  showColumns([], null, "");
}

/** Runs an action once the input before it has been carried out. */
export const inTurn = (run) => enqueue({ run });

export function drop(column) {
  if (!isWaiting && screen.isAgentStuck?.()) return; // or it would be played unseen, after a retry
  enqueue({ column, run: () => game.legal.includes(column) && goTo(game.position + column) });
}

/** Plays the agent's column, unless the board has left the position that it searched. */
export function reply(position, column, onFailure) {
  const run = async () => {
    if (game.position === position && !(await goTo(position + column, "agent")) && channel.failure) onFailure();
  };
  queue.unshift({ run });
  advance();
}

/** Forgets the input that is waiting, since what it waited for has failed. */
export function dropQueue() {
  queue = [];
  showGame();
}

function giveUp() {
  isWaiting = false;
  dropQueue();
}

function enqueue(step) {
  queue.push(step);
  advance();
}

function advance() {
  const awaitsAgent = () => queue[0].column && game.legal.length && isAgentsTurn(game.position);
  while (!isWaiting && queue.length && !awaitsAgent()) queue.shift().run();
  showStatus();
}

const canUndo = () => game.position.length > (isAgentsTurn("") ? 1 : 0);

function undo() {
  const waiting = queue.findLastIndex((step) => step.column);
  if (waiting >= 0) {
    queue.splice(waiting, 1);
    return advance();
  }
  inTurn(() => {
    const before = game.position.slice(0, -1);
    if (canUndo()) goTo(isAgentsTurn(before) ? before.slice(0, -1) : before);
  });
}

/** Goes to a position at once, which makes the input that is waiting pointless. */
function jumpTo(position, before) {
  queue = [];
  inTurn(() => {
    if (!hasPosition() && !channel.failure) return; // the screen itself is not ready
    before?.();
    goTo(position);
  });
}

/** Shows a position once the server accepts it, and returns whether it did. */
async function goTo(position, cause = "user") {
  const thisVisit = visit;
  isWaiting = true;
  if (cause === "user") foresee({ position });
  const answer = await channel.ask("position", { position }, cause === "address" ? reopen : () => goTo(position, cause));
  if (thisVisit !== visit) return false;
  if (!answer) {
    if (channel.failure?.isRefusal) foresee();
    giveUp();
    return false;
  }
  [game, isWaiting] = [answer, false];
  screen.onPosition(cause);
  showGame();
  advance();
  return true;
}

export function showGame() {
  board.show(game, !isAgentsTurn(game.position));
  const isBeingEdited = document.activeElement === field && field.value !== field.defaultValue;
  if (!isBeingEdited && !channel.failure?.isRefusal) field.value = game.position;
  field.defaultValue = game.position;
  $("#undo").setAttribute("aria-disabled", !canUndo()); // a disabled button would lose a click that is early
  showStatus();
}

function showStatus() {
  const waiting = isAgentsTurn(game.position) ? queue.flatMap((step) => step.column ?? []) : [];
  const text = statusText() + (waiting.length ? ` Then you play ${waiting.join(", ")}.` : "");
  if ($("#status").textContent !== text) $("#status").textContent = text;
}

function statusText() {
  const { position, legal, winner } = game;
  if (!hasPosition()) return isWaiting ? "Loading…" : "The board did not load";
  if (legal.length) return screen.turnText?.(position) ?? `${moverAfter(position)} to move`;
  return winner === null ? "A draw: the board is full" : `${COLOURS[winner]} wins with four in a row`;
}

function pressKey(key, { repeat }) {
  if (/^[1-7]$/.test(key)) repeat || drop(Number(key));
  else if (key === "u") undo();
  else if (key === "arrowleft" || key === "arrowright") board.shiftFocus(key === "arrowleft" ? -1 : 1);
  else return false;
  return true;
}

$("#undo").onclick = undo;
$("#restart").onclick = () => jumpTo("", screen.onNewGame);
field.onchange = () => jumpTo(field.value);
field.form.onsubmit = (event) => event.preventDefault();
takeKeys($("#board"), pressKey);

// The Tutorial screen: lessons on MCTS and alpha-beta, recorded afresh for each position.
//
// In the address, each lesson's keys start with its name, as in `mcts.frame`.

import { addressOf, lastStateOf, writeAddress } from "./address.js";
import { alphabetaLesson } from "./alphabeta.js";
import { showColumns } from "./board.js";
import { $ } from "./dom.js";
import { Lesson } from "./lesson.js";
import { mctsLesson } from "./mcts.js";
import { closePosition, drop, game, hasPosition, inTurn, openPosition } from "./position.js";

const showRoot = (children, chosen) => showColumns(children, chosen, "MCTS so far: visits, and mean reward from 0 to 1.");
const lessons = [
  new Lesson($("#mcts"), { ...mctsLesson(showRoot, drop), save, inTurn, onClear: () => showColumns([], null, "") }),
  new Lesson($("#alphabeta"), { ...alphabetaLesson(drop), save, inTurn }),
];

export function open(state) {
  for (const lesson of lessons) {
    const own = Object.entries(state).map(([key, value]) => [...key.split("."), value]).filter(([name]) => name === lesson.name);
    lesson.restore(Object.fromEntries(own.map(([, key, value]) => [key, value])));
  }
  openPosition(state.position ?? "", { onPosition });
}

export function close() {
  for (const lesson of lessons) lesson.clear("");
  closePosition();
}

function save(replace) {
  if (!hasPosition()) return;
  const position = game.position || null;
  const keys = lessons.flatMap(({ name, state }) => Object.entries(state).map(([key, value]) => [`${name}.${key}`, value]));
  writeAddress("tutorial", { position, ...Object.fromEntries(keys) }, { replace });
  $("#play-on").href = addressOf("play", { ...lastStateOf("play"), search: null, node: null, position, side: game.position.length % 2 ? "yellow" : null });
}

function onPosition(cause) {
  for (const lesson of lessons) {
    if (cause !== "address") lesson.rewind();
    if (game.legal.length) lesson.load({ position: game.position });
    else lesson.clear("The game is over. Undo, or start a new one.");
  }
  save(cause === "address");
}

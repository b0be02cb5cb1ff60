// The Tutorial screen: lessons on MCTS and alpha-beta, recorded afresh for each position.

import { alphabetaLesson } from "./alphabeta.js";
import { showColumns } from "./board.js";
import { $ } from "./dom.js";
import { Lesson } from "./lesson.js";
import { mctsLesson } from "./mcts.js";
import { drop, game, openPosition } from "./position.js";

const showRoot = (children, chosen) => showColumns(children, chosen, "MCTS so far: visits, and mean reward from 0 to 1.");
const lessons = [new Lesson($("#mcts"), mctsLesson(showRoot, drop)), new Lesson($("#alphabeta"), alphabetaLesson(drop))];

export const open = ({ position }) => openPosition(position ?? "", { name: "tutorial", onPosition });

export const close = () => lessons.forEach((lesson) => lesson.clear(""));

export function onPosition() {
  for (const lesson of lessons) {
    if (game.legal.length) lesson.load({ position: game.position });
    else lesson.clear("The game is over. Undo, or start a new one.");
  }
}

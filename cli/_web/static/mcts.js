// The animation of a recorded Monte Carlo tree search. Every number is the engine's.

import { COLOURS, lastMover, moverAfter, smallBoard } from "./discs.js";
import { counted, makeButton } from "./dom.js";
import { caption, EXPLORATION, termsTable } from "./lesson.js";
import { childOf, drawTree, hasLine, nodeAt } from "./tree.js";

export function mctsLesson(onFrame, onPlay) {
  const animate = (trace, { position }) => {
    const frames = [{ phase: "", number: 0, shown: 0 }, ...trace.iterations.flatMap(framesOf), { phase: "", number: trace.iterations.length }];
    const draw = (index, picked) => {
      const frame = frames[index];
      const root = treeAt(trace.iterations, frame);
      const isEnd = index === frames.length - 1;
      onFrame(root.children, isEnd ? trace.column : null);
      if (hasLine(root, picked)) return inspect(root, position, picked);
      if (frame.phase) return PHASES[frame.phase](root, position, frame, trace.iterations[frame.number]);
      return isEnd ? ending(root, position, trace, onPlay) : opening(root, position);
    };
    return { frames, draw };
  };
  return { phases: Object.keys(PHASES), landmark: "iteration", animate };
}

/** The frames of one iteration. `shown` counts the path's nodes that are drawn, and `updated` is the least depth backed up. */
function framesOf({ path, choices, rollout }, number) {
  const whole = { number, shown: path.length };
  const frames = choices.map((_, depth) => ({ phase: "Selection", number, depth, shown: depth + 2, pace: 1.5 }));
  if (choices.length < path.length - 1) frames.push({ phase: "Expansion", ...whole });
  frames.push(...rollout.map((_, i) => ({ phase: "Rollout", ...whole, played: i + 1, pace: i + 1 < rollout.length ? 0.25 : 1 })));
  frames.push(...path.map((_, i) => ({ phase: "Backup", ...whole, updated: path.length - 1 - i, pace: 0.8 })));
  frames[0].isLandmark = true;
  return frames;
}

function treeAt(iterations, frame) {
  const fresh = (move) => ({ move, visits: 0, value: null, children: [], lines: ["new"] });
  const root = { ...fresh(), lines: ["N = 0"] };
  for (const [number, { moves, visits, values }] of iterations.slice(0, frame.number + 1).entries()) {
    const isDone = number < frame.number;
    let node = root;
    for (let depth = 0; depth < (isDone ? visits.length : frame.shown); depth++) {
      if (depth && !childOf(node, moves[depth - 1])) {
        node.children.push(fresh(moves[depth - 1]));
        node.children.sort((a, b) => a.move - b.move);
      }
      if (depth) node = childOf(node, moves[depth - 1]);
      if (isDone || depth >= frame.updated) {
        const lines = depth ? [values[depth].toFixed(2), `n = ${visits[depth]}`] : [`N = ${visits[0]}`];
        Object.assign(node, { visits: visits[depth], value: values[depth], lines });
      }
    }
  }
  return root;
}

const heading = (frame) => `Iteration ${frame.number + 1}: ${frame.phase.toLowerCase()}.`;
const result = (reward) => (reward === 0.5 ? "It is a draw" : `${COLOURS[1 - reward]} wins`);

const PHASES = {
  Selection(root, position, frame, { path, moves, choices }) {
    const line = moves.slice(0, frame.depth + 1).join("");
    const { visits, children } = choices[frame.depth];
    const text = `${lastMover(position + line)} takes the best UCB1, column ${line.at(-1)}. Exploitation is the ` +
      `child's mean reward. Exploration is ${EXPLORATION}, with N = ${visits} visits to the parent. Equal ones are chosen among at random.`;
    const table = termsTable(children.toSorted((a, b) => a.move - b.move), path[frame.depth + 1], "Column", (c) => String(c.move));
    return { picture: drawTree(root, position, { line }), details: [smallBoard(position + line), caption(heading(frame), text), table] };
  },

  Expansion(root, position, frame, { moves }) {
    const line = moves.join("");
    const text = `Not every move has been tried here, so one joins the tree: ${lastMover(position + line)} in column ${line.at(-1)}.`;
    return { picture: drawTree(root, position, { line }), details: [smallBoard(position + line), caption(heading(frame), text)] };
  },

  Rollout(root, position, frame, { moves, rollout, reward }) {
    const line = moves.join("");
    const played = rollout.slice(0, frame.played);
    const reached = position + line + played.join("");
    const text = `Random move ${frame.played}: ${lastMover(reached)} in column ${played.at(-1)}. ` +
      (frame.played === rollout.length ? `${result(reward)}.` : "These moves do not join the tree.");
    return {
      picture: drawTree(root, position, { line, rollout: played }),
      details: [smallBoard(reached, position.length + line.length), caption(heading(frame), text)],
    };
  },

  Backup(root, position, frame, { moves, reward, visits, values }) {
    const line = moves.join("");
    const current = line.slice(0, frame.updated);
    const mover = lastMover(position + current);
    const text = current
      ? `${result(reward)}. ${mover} moved into this node, so it gains ${mover === COLOURS[0] ? reward : 1 - reward}. ` +
        `Its mean is now ${values[frame.updated].toFixed(3)} over ${counted(visits[frame.updated], "visit")}.`
      : `The root has now had ${counted(visits[0], "visit")}.`;
    return { picture: drawTree(root, position, { line, current }), details: [smallBoard(position + current), caption(heading(frame), text)] };
  },
};

function opening(root, position) {
  const text = "Each iteration walks down the tree, adds a node, plays a random game from it, and carries the result back up. Press Play or Step.";
  return { picture: drawTree(root, position, { line: "" }), details: [smallBoard(position), caption(`${moverAfter(position)} to move.`, text)] };
}

function ending(root, position, trace, onPlay) {
  const button = makeButton(() => onPlay(trace.column), {}, `Play column ${trace.column}`);
  const isTied = root.children.filter(({ visits }) => visits === childOf(root, trace.column).visits).length > 1;
  const tie = isTied ? " Another has as many, so the better mean decides." : "";
  const text = `After ${counted(trace.iterations.length, "iteration")}, column ${trace.column} has the most visits.${tie} Click a node to see its board. `;
  return { picture: drawTree(root, position, { line: String(trace.column) }), details: [smallBoard(position + trace.column), caption("Done.", text, button)] };
}

/** The picture and details for the node that `line` leads to. The Play screen uses it too. */
export function inspect(root, position, line) {
  const { visits, value, proof, is_bound: isBound } = nodeAt(root, line);
  const mover = lastMover(position + line);
  const worth = proof ? ` It is a proven ${proof} for ${mover}.`
    : line && value != null ? ` Its value to ${mover} is ${isBound ? "at most " : ""}${value.toFixed(3)}, where 0 is a loss and 1 a win.` : "";
  const title = line ? `After ${[...line].join(", ")}.` : "The root.";
  return { picture: drawTree(root, position, { line }), details: [smallBoard(position + line), caption(title, `${counted(visits, "visit")}.${worth}`)] };
}

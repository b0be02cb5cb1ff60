// The animation of a recorded alpha-beta search. Values are points for the player at the root.

import { lastMover, moverAfter, smallBoard } from "./discs.js";
import { counted, makeButton, whole } from "./dom.js";
import { caption } from "./lesson.js";
import { drawTree, hasLine, nodeAt } from "./tree.js";

const SURE = 1000;
const WON = 10000;

function points(value) {
  if (Math.abs(value) > WON) return value > 0 ? "∞" : "−∞";
  if (Math.abs(value) > SURE) return `${value > 0 ? "win" : "loss"} in ${WON - Math.abs(value)}`;
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${Math.abs(value)}`;
}

const brief = (value) => points(value).split(" ")[0];

const windowText = ([alpha, beta]) => `α = ${points(alpha)}, β = ${points(beta)}`;

function phaseOf(event) {
  if (event.move) return "Descent";
  return event.skipped.length ? "Cut-off" : event.source === "searched" ? "Backup" : "Evaluation";
}

export function alphabetaLesson(onPlay) {
  const animate = (trace, { position }) => {
    const steps = trace.events.map((event) => ({ phase: phaseOf(event), isLandmark: event.skipped?.length > 0, pace: event.move ? 0.5 : 1 }));
    const frames = [{ phase: "" }, ...steps, { phase: "" }];
    const draw = (index, wanted) => {
      const { root, line, visited } = treeAfter(trace.events.slice(0, index));
      const picked = hasLine(root, wanted) ? wanted : undefined;
      const isEnd = index === frames.length - 1;
      if (isEnd) root.lines = [brief(trace.value), "max"];
      const shown = picked ?? (isEnd ? String(trace.column) : line);
      let text;
      if (picked !== undefined) text = inspect(nodeAt(root, picked), picked);
      else if (isEnd) text = ending(trace, onPlay);
      else if (index) text = caption(`Node ${whole(visited)}: ${frames[index].phase.toLowerCase()}.`, explain(trace.events[index - 1], position, nodeAt(root, line)));
      else text = opening(position);
      return { picture: drawTree(root, position, { line: shown }), details: [smallBoard(position + shown), text] };
    };
    return { frames, draw };
  };
  return { phases: ["Descent", "Evaluation", "Backup", "Cut-off"], landmark: "cut-off", animate };
}

/** The tree that those events build, with the `line` of moves to the last event's node and the count of nodes `visited`. */
function treeAfter(events) {
  const root = { line: "", children: [], lines: ["max"] };
  const stack = [root];
  const role = (depth) => (depth % 2 ? "min" : "max");
  const sign = (depth) => (depth % 2 ? "≤ " : "≥ ");
  let [last, visited] = [root, 0];
  for (const event of events) {
    if (event.move) {
      const line = stack.at(-1).line + event.move;
      last = { move: event.move, line, window: event.window, children: [], lines: ["?"] };
      stack.at(-1).children.push(last);
      stack.push(last);
      visited += 1;
      continue;
    }
    last = stack.pop();
    const isLeaf = event.source !== "searched";
    const [alpha, beta] = last.window;
    const bound = ["ended", "estimated"].includes(event.source) ? "" : event.value <= alpha ? "≤ " : event.value >= beta ? "≥ " : "";
    last.lines = [bound + brief(event.value), ...(isLeaf ? [] : [role(stack.length)])];
    last.children.push(...event.skipped.map((move) => ({ move, isCut: true, lines: ["cut"] })));
    stack.at(-1).lines = [sign(stack.length - 1) + brief(event.parent_value), role(stack.length - 1)];
  }
  return { root, line: last.line, visited };
}

function explain(event, position, { line, window: [alpha, beta] }) {
  if (event.move) {
    return `${lastMover(position + line)} tries column ${event.move}, with ${windowText(event.window)}.`;
  }
  const [us, them] = [moverAfter(position), lastMover(position)];
  const value = points(event.value);
  const above = ` Above it, ${windowText(event.parent_window)}.`;
  if (event.skipped.length) {
    const reason = line.length % 2
      ? `${them} can hold this node to ${value}, so β = ${value}. ${us} is already sure of α = ${points(alpha)} elsewhere.`
      : `${us} can get ${value} from this node, so α = ${value}. ${them} can already hold ${us} to β = ${points(beta)} elsewhere.`;
    return `${reason} Since α ≥ β, these columns cannot matter and are never searched: ${event.skipped.join(", ")}.`;
  }
  return {
    searched: `${moverAfter(position + line)} takes the ${line.length % 2 ? "least" : "greatest"} of the children: ${value}.`,
    ended: `The game is over here: ${event.value ? `a ${value} for ${us}` : "a draw"}.`,
    estimated: `This is the depth limit. Central discs and threats come to ${value} for ${us}.`,
    remembered: `The table has this position from another order of moves: ${value}.`,
  }[event.source] + above;
}

function opening(position) {
  const text = `Minimax looks a fixed depth ahead. ${moverAfter(position)} wants the most points and is already sure of α; ` +
    `${lastMover(position)} wants the least and is sure of β. Once α reaches β, a node's other moves are cut off.`;
  return caption(`${moverAfter(position)} to move.`, text);
}

function ending(trace, onPlay) {
  const button = makeButton(() => onPlay(trace.column), {}, `Play column ${trace.column}`);
  const cuts = trace.events.filter((event) => event.skipped?.length).length;
  const text = `Column ${trace.column} is best: ${points(trace.value)}. That took ${counted(trace.nodes, "node")} and ` +
    `${counted(cuts, "cut-off")}; plain minimax takes ${whole(trace.unpruned_nodes)}. `;
  return caption("Done.", text, button);
}

function inspect(node, line) {
  const text = node.isCut ? "It was cut off, and never searched."
    : `Value: ${node.lines[0]}.${node.window ? ` It was entered with ${windowText(node.window)}.` : ""}`;
  return caption(line ? `After ${[...line].join(", ")}.` : "The root.", text);
}

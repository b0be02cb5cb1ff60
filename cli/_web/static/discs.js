// Pictures of Connect-4 positions. The rules are the server's; this only stacks discs.

import { classes, svg } from "./dom.js";

export const COLOURS = ["Red", "Yellow"];
export const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
export const ROWS = [1, 2, 3, 4, 5, 6];

export const moverAfter = (position) => COLOURS[position.length % 2];
export const lastMover = (position) => COLOURS[(position.length + 1) % 2];

/** The numbers, from 0, of the moves that went into a column. */
export const stackOf = (position, column) =>
  [...position].flatMap((name, number) => (name === String(column) ? [number] : []));

/** A small picture of a position. Discs from move number `rolloutFrom` on are marked as a rollout's. */
export function smallBoard(position, rolloutFrom = Infinity) {
  const discs = COLUMNS.flatMap((column) => {
    const stack = stackOf(position, column);
    return ROWS.map((row) => {
      const number = stack[row - 1];
      const marks = classes({ imagined: number >= rolloutFrom, last: number === position.length - 1 });
      const kind = number === undefined ? "hole" : `player-${number % 2} ${marks}`;
      return svg("circle", { cx: 16 * column - 6, cy: 106 - 16 * row, r: 6.4, class: kind });
    });
  });
  const label = `The board after columns ${[...position].join(" ") || "none"}`;
  const attributes = { viewBox: "0 0 116 100", role: "img", "aria-label": label, "data-position": position };
  return svg("svg", attributes, svg("rect", { width: 116, height: 100, rx: 5, class: "frame" }), discs);
}

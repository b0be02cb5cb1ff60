// Draws a game tree of any size in a fixed width. Each row holds the children of one node on the
// open line; what lies below their siblings is drawn in miniature.
//
// A node has a `move`, `children`, `lines` of text, and perhaps `isCut`. It is named by its moves.

import { classes, svg } from "./dom.js";

const PITCH = 54;
const ROW = 104;
const RADIUS = 13;
const MINIATURE = { top: 42, height: 32, width: PITCH - 8 };
const ROLLOUT_PITCH = 19;

export const childOf = (node, move) => node.children?.find((child) => child.move === Number(move));

export const nodeAt = (root, line) => [...line].reduce((node, move) => node && childOf(node, move), root);

/** Whether a line, which may come from the address, leads to a node. */
export const hasLine = (root, line) => line != null && Boolean(nodeAt(root, line));

/** Returns the tree's elements and their bounds. `line` is the highlighted moves, and `current` those to the ringed node. */
export function drawTree(root, position, { line, current = line, rollout = [] }) {
  const edges = [];
  const nodes = [drawNode(root, "", position, 0, 0, current)];
  let [node, x, y] = [root, 0, 0];
  for (let depth = 0; depth <= line.length && node.children?.length; depth++) {
    const row = node.children;
    const from = { x, y };
    y += depth ? ROW : ROW - 24;
    for (const [i, child] of row.entries()) {
      const name = line.slice(0, depth) + child.move;
      const childX = (i - (row.length - 1) / 2) * PITCH;
      const lit = line.startsWith(name);
      const d = `M${from.x} ${from.y + 41}V${y - 32}L${childX} ${y - RADIUS}`;
      edges[lit ? "push" : "unshift"](svg("path", { d, class: classes({ edge: true, lit, cut: child.isCut }) }));
      nodes.push(drawNode(child, name, position, childX, y, current, !lit));
      if (lit) [node, x] = [child, childX];
    }
  }
  if (rollout.length) nodes.push(drawRollout(rollout, position.length + line.length, x, y));
  const bottom = y + (rollout.length ? 130 : 80);
  return [[...edges, ...nodes], { x: -3.7 * PITCH, y: -24, width: 7.4 * PITCH, height: Math.max(bottom, 250) + 24 }];
}

function drawNode(node, name, position, x, y, current, isFolded) {
  const attributes = {
    class: classes({ node: true, current: name === current, cut: node.isCut }),
    transform: `translate(${x} ${y})`,
    tabindex: 0,
    role: "button",
    "data-node": name,
    "aria-label": `${name ? `Columns ${[...name].join(" ")}` : "The root"}: ${node.lines.join(", ")}`,
  };
  return svg("g", attributes,
    svg("rect", { x: -PITCH / 2, y: -RADIUS, width: PITCH, height: isFolded ? 88 : 54, fill: "transparent" }),
    svg("circle", { r: RADIUS + 3, class: "halo" }),
    svg("circle", { r: RADIUS, class: name ? `player-${(position.length + name.length + 1) % 2}` : "frame" }),
    svg("text", { class: "label" }, name.slice(-1)),
    node.lines.map((text, i) => svg("text", { y: 23 + 12 * i, class: "figure" }, text)),
    isFolded ? drawMiniature(node) : null);
}

function drawMiniature(top) {
  const leaves = (node) => node.children?.reduce((sum, child) => sum + leaves(child), 0) || 1;
  const height = (node) => Math.max(0, ...(node.children ?? []).map((child) => 1 + height(child)));
  const unit = Math.min(6, MINIATURE.width / leaves(top));
  const drop = Math.min(16, MINIATURE.height / height(top));
  const paths = { twigs: "", "cut-twigs": "" };
  (function grow(node, x, y) {
    let left = x - (unit * leaves(node)) / 2;
    for (const child of node.children ?? []) {
      const width = unit * leaves(child);
      paths[child.isCut ? "cut-twigs" : "twigs"] += `M${x} ${y}L${left + width / 2} ${y + drop}`;
      grow(child, left + width / 2, y + drop);
      left += width;
    }
  })(top, 0, MINIATURE.top);
  return Object.entries(paths).map(([name, d]) => svg("path", { d, class: name }));
}

function drawRollout(moves, firstNumber, leafX, leafY) {
  const place = (i) => ({ x: ((i % 20) - 9.5) * ROLLOUT_PITCH, y: leafY + 92 + 20 * Math.floor(i / 20) });
  const start = place(0);
  const lead = `M${leafX} ${leafY + 41}V${leafY + 77}H${start.x}V${start.y}`;
  return svg("g", { class: "rollout" },
    svg("path", { d: lead, class: "edge lit", "stroke-dasharray": "2 4" }),
    moves.flatMap((move, i) => [
      svg("circle", { cx: place(i).x, cy: place(i).y, r: 8, class: `player-${(firstNumber + i) % 2}` }),
      svg("text", place(i), String(move)),
    ]));
}

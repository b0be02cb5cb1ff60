// Draws UCG's graph. Each vertex takes the nearest square of a grid to its parent that leaves room
// for its own children. Places are fixed beforehand, so nothing moves as the graph grows.
//
// A vertex has a `number`, a `parent` (none for a saltation), `cells` and `isTypical`.

import { classes, svg } from "./dom.js";

const TILE = 20;
const PITCH = 29;

/** Gives each vertex its `x` and `y`. `aspect` is the width over the height of the box that the graph should fill. */
export function layOut(vertices, aspect) {
  const children = new Map([undefined, ...vertices].map((vertex) => [vertex, []]));
  for (const vertex of vertices) children.get(vertex.parent).push(vertex);
  const subtreeSize = (vertex) => children.get(vertex).reduce((sum, child) => sum + subtreeSize(child), 1);
  const offsets = nearestFirst(Math.ceil(2 * Math.sqrt(vertices.length)) + 4, aspect);
  const taken = new Set();
  const key = (x, y) => x * 4096 + y;
  const place = (vertex, near) => {
    const size = subtreeSize(vertex);
    const room = offsets.slice(0, vertex.parent ? size : Math.ceil(1.3 * size) + 8);
    const fits = ([x, y]) => room.every(([dx, dy]) => !taken.has(key(near.x + x + dx, near.y + y + dy)));
    const [dx, dy] = offsets.find(fits) ?? offsets.find(([x, y]) => !taken.has(key(near.x + x, near.y + y)));
    const square = { x: near.x + dx, y: near.y + dy };
    taken.add(key(square.x, square.y));
    Object.assign(vertex, { x: PITCH * square.x, y: PITCH * square.y, hasChildren: size > 1 });
    for (const child of children.get(vertex).toSorted((a, b) => subtreeSize(a) - subtreeSize(b))) place(child, square);
  };
  for (const root of children.get(undefined).toSorted((a, b) => subtreeSize(b) - subtreeSize(a))) place(root, { x: 0, y: 0 });
}

function nearestFirst(reach, aspect) {
  const steps = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  const distance = ([x, y]) => Math.hypot(x, y * aspect);
  return steps.flatMap((x) => steps.map((y) => [x, y])).sort((a, b) => distance(a) - distance(b));
}

/** Draws a vertex's biomino in a square of that side, centred on the origin. */
export function drawBiomino(vertex, side) {
  const size = Math.sqrt(vertex.cells.length);
  vertex.outline ??= [...vertex.cells].map((on, i) => (on === "1" ? `M${i % size} ${Math.floor(i / size)}h1v1h-1z` : "")).join("");
  return [
    svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx: side / 14, class: "tile" }),
    svg("path", { d: vertex.outline, class: "cells", transform: `scale(${(0.86 * side) / size}) translate(${-size / 2} ${-size / 2})` }),
  ];
}

/** `named` has the vertices that the caption speaks of, which are framed and labelled with their numbers. */
export function drawGraph(vertices, { lit, current, elite, named }) {
  const line = (a, b) => `M${a.x} ${a.y}L${b.x} ${b.y}`;
  const joins = (hasChildren) => vertices.filter((v) => v.parent && Boolean(v.hasChildren) === hasChildren).map((v) => line(v.parent, v)).join("");
  const edges = [
    svg("path", { d: joins(false), class: "edge" }),
    svg("path", { d: joins(true), class: "edge trunk" }),
  ];
  const walk = svg("path", { d: lit.slice(1).map((vertex, i) => line(lit[i], vertex)).join(""), class: "edge lit" });
  const nodes = vertices.map((vertex) => {
    const side = vertex.parent ? TILE : 1.25 * TILE;
    const flags = { node: true, named: named.includes(vertex), current: vertex === current, root: !vertex.parent, typical: vertex.isTypical, elite: elite.has(vertex) };
    const halo = svg("rect", { x: -side / 2 - 2, y: -side / 2 - 2, width: side + 4, height: side + 4, rx: 3, class: "halo" });
    const place = `translate(${vertex.x} ${vertex.y})`;
    return svg("g", { class: classes(flags), transform: place, "data-node": vertex.number }, drawBiomino(vertex, side), halo);
  });
  const labels = [...new Set(named)].map(({ x, y, number }) => svg("text", { x, y: y - 0.7 * TILE, class: "vertex-number" }, String(number)));
  const [xs, ys] = [vertices.map((v) => v.x), vertices.map((v) => v.y)];
  const [x, y] = [Math.min(...xs) - TILE, Math.min(...ys) - 1.5 * TILE];
  return [[...edges, ...nodes, walk, ...labels], { x, y, width: Math.max(...xs) + TILE - x, height: Math.max(...ys) + TILE - y }];
}

// The UCG screen: the animation of a recorded search, and the gallery of its elite.

import { writeAddress } from "./address.js";
import { $, classes, counted, makeButton, svg } from "./dom.js";
import { drawBiomino, drawGraph, layOut } from "./graph.js";
import { caption, EXPLORATION, Lesson, termsTable } from "./lesson.js";

const TYPICAL = 0.75;
const PHASES = ["Saltation", "Traversal", "Expansion", "Backup"];

const lesson = new Lesson($("#ucg"), { phases: PHASES, landmark: "evaluation", animate, save, onClear: () => showElite([], "") });

export function open(state) {
  lesson.restore(state);
  lesson.load({});
}

export const close = () => lesson.clear("");

function save(replace) {
  writeAddress("ucg", lesson.state, { replace });
}

function animate({ steps }) {
  const byId = new Map();
  const vertices = steps.map((step, i) => {
    const vertex = { ...step, number: i + 1, parent: byId.get(step.path.at(-2)), isTypical: step.typicality >= TYPICAL };
    byId.set(step.path.at(-1), vertex);
    return vertex;
  });
  layOut(vertices, innerWidth > innerHeight ? 2.2 : 1);
  const frames = vertices.flatMap(framesOf);
  const draw = (index, node) => {
    const { phase, vertex, depth } = frames[index];
    const path = vertex.path.map((id) => byId.get(id));
    const scored = vertices[vertex.number - (phase === "Backup" ? 1 : 2)];
    const elite = (scored?.elite ?? []).map((i) => vertices[i]);
    const grown = vertices.slice(0, vertex.number - (phase === "Traversal"));
    const picked = grown[node - 1];
    const current = picked ?? path[depth];
    const lit = picked ? [] : phase === "Backup" ? path : path.slice(0, depth + 1);
    const compared = phase === "Traversal" && depth && !picked ? vertex.choices[depth - 1].children.map(({ id }) => byId.get(id)) : [];
    const words = picked ? [caption(`Vertex ${current.number}.`, scores(current))] : explain(phase, path, depth, byId);
    showElite(elite, eliteNote(scored?.population, vertices.at(-1).population));
    const picture = drawGraph(grown, { lit, current, elite: new Set(elite), named: [...compared, ...lit, current] });
    return { picture, details: [thumbnail(current, elite), ...words] };
  };
  return { frames, draw };
}

function framesOf(vertex) {
  const last = vertex.path.length - 1;
  const frames = [
    ...vertex.path.slice(0, last).map((_, depth) => ({ phase: "Traversal", vertex, depth })),
    { phase: last ? "Expansion" : "Saltation", vertex, depth: last },
    ...vertex.path.map((_, i) => ({ phase: "Backup", vertex, depth: last - i, pace: 0.7 })),
  ];
  frames[0].isLandmark = true;
  return frames;
}

const scores = ({ fitness, typicality, quality }) =>
  `Its fitness is ${fitness.toFixed(3)}: the mean of typicality ${typicality.toFixed(3)} and quality ${quality.toFixed(3)}.`;

function explain(phase, path, depth, byId) {
  const [vertex, here] = [path.at(-1), path[depth]];
  const say = (text) => caption(`Evaluation ${vertex.number}: ${phase.toLowerCase()}.`, text);
  if (phase === "Saltation") {
    return [say(`A jump to a random creature, vertex ${here.number}. It becomes a root, framed in purple. Jumps grow rarer as the graph grows. ${scores(vertex)}`)];
  }
  if (phase === "Expansion") {
    const flips = [...vertex.cells].filter((cell, i) => cell !== vertex.parent.cells[i]).length;
    return [say(`Vertex ${vertex.parent.number} has cells that it has not tried, and flips ${flips} to make vertex ${vertex.number}. ${scores(vertex)}`)];
  }
  if (phase === "Backup") {
    return [say(`Vertex ${here.number} keeps the best fitness found through it: ${vertex.values[depth].toFixed(3)}, after ${counted(vertex.visits[depth], "visit")}.`)];
  }
  if (depth === 0) return [say(`The walk starts at a root, framed in purple: vertex ${here.number}. It had the best value in a random draw of four.`)];
  const { visits, count, children } = vertex.choices[depth - 1];
  const text = `Vertex ${path[depth - 1].number} has flipped every cell, so the walk goes on to the best of its ${count} neighbours ` +
    `by UCB1. Exploitation is a neighbour's value. Exploration is ${EXPLORATION}, with N = ${visits}.`;
  return [say(text), termsTable(children, vertex.path[depth], "Vertex", (child) => String(byId.get(child.id).number))];
}

function thumbnail(vertex, elite) {
  const kind = classes({ typical: vertex.isTypical, elite: elite.includes(vertex) });
  return svg("svg", { viewBox: "-56 -50 112 100", class: kind, role: "img", "aria-label": `Vertex ${vertex.number}` }, drawBiomino(vertex, 98));
}

function eliteNote(population, finalPopulation) {
  const typical = `a typicality of ${TYPICAL} or more`;
  if (population) return `The fittest tenth, in green, of the ${counted(population, "creature")} with ${typical}. The rest of those are black, and the others grey.`;
  if (finalPopulation) return `No creature has ${typical} yet. Press Play or End to see them arrive.`;
  return `No creature in this search reaches ${typical}. Raise Evaluations, lower Size, or try another Seed.`;
}

function showElite(elite, note) {
  $("#elite .note").textContent = note;
  const gallery = $("#elite .gallery");
  const contents = elite.map((vertex) => vertex.cells).join();
  if (gallery.contents === contents) return; // so that a click or the focus survives
  gallery.contents = contents;
  gallery.replaceChildren(...elite.map((vertex) =>
    makeButton(() => lesson.pick(String(vertex.number)), { "aria-label": `Vertex ${vertex.number}, fitness ${vertex.fitness.toFixed(3)}` }, thumbnail(vertex, elite), vertex.fitness.toFixed(3))));
}

// Helpers for elements and phrases. Text always goes into an element as text, never as markup.
// These are plain scripts and not modules, which a page that is opened as a file cannot load.
"use strict";

const $ = (selector) => document.querySelector(selector);
const book = JSON.parse($("#book").textContent);

const say = (name, slots = {}) => book.words[name].replace(/\{\s*(\w+)\s*\}/g, (_, slot) => slots[slot.toLowerCase()]);

/** Tells a screen reader what has changed. */
const speak = (text) => ($("#spoken").textContent = text);

function fill(element, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children.flat(3).filter(Boolean));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const button = (onclick, attributes, ...children) => Object.assign(html("button", attributes, ...children), { onclick });

/** A drawing that pcg made, as a group. */
function drawn(markup) {
  const parts = markup ? new DOMParser().parseFromString(markup, "image/svg+xml").documentElement.children : [];
  return svg("g", { "stroke-linejoin": "round", "fill-rule": "evenodd" }, [...parts]);
}

const placedAt = ([row, column], ...children) => svg("g", { transform: `translate(${column} ${row})` }, children);

/** Text about a point. It is set large and scaled, since browsers round small font sizes. */
const lettering = (text, size, [row, column], attributes = {}) =>
  svg("text", { "font-size": 20, "text-anchor": "middle", transform: `translate(${column} ${row + 0.36 * size}) scale(${size / 20})`, ...attributes }, String(text));

/** The board of a puzzle, whose unit is a cell. */
function boardFor(puzzle, label, ...layers) {
  const attributes = { viewBox: puzzle.frame.join(" "), tabindex: 0, role: "application", "aria-label": label, "aria-describedby": "help" };
  const board = svg("svg", attributes, layers);
  board.style.setProperty("--shape", puzzle.frame[2] / puzzle.frame[3]);
  board.style.setProperty("--columns", puzzle.frame[2]);
  return board;
}

/** The row and the column under a pointer. */
function pointOn(board, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
  return [y, x];
}

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// Turns a pointer's path into the points that it crosses. The site and the studio share it.
"use strict";

const STROKE_STEP = 0.1; // of a cell

/**
 * `pointOf(event)` gives a pointer's [row, column], in cells. At each press, `begin(point, event)` returns nothing, or a
 * stroke with any of `move(point)`, `end()` and `cancel()`. A quick swipe is filled in, so that it skips no cell.
 */
function followStrokes(element, pointOf, begin) {
  let stroke, last;
  const finish = (way) => {
    const ended = stroke;
    stroke = null;
    ended?.[way]?.();
  };
  const reach = (event) => {
    const [from, to] = [last, (last = pointOf(event))];
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STROKE_STEP);
    for (let n = 1; n <= steps; n++) stroke.move?.(from.map((line, side) => line + ((to[side] - line) * n) / steps));
  };
  element.addEventListener("pointerdown", (event) => {
    finish("cancel"); // a second finger begins a pinch
    stroke = event.isPrimary && begin((last = pointOf(event)), event);
    if (stroke) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (stroke && event.isPrimary) [...(event.getCoalescedEvents?.() ?? []), event].forEach(reach);
  });
  element.addEventListener("pointerup", () => finish("end"));
  element.addEventListener("pointercancel", () => finish("cancel"));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

// A drawing that can be zoomed and panned. It fits itself to its box until the user moves it.

import { html, makeButton, svg } from "./dom.js";

const CLICK_TOLERANCE = 5;

export class Viewport {
  #view = null; // the user's zoom and pan, once there is any
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  #pointers = new Map();
  #press = null;

  /** `onPick` gets the `data-node` of what was clicked. */
  constructor(box, onPick) {
    this.layer = svg("g");
    this.canvas = svg("svg", { role: "group", "aria-label": "The search" }, this.layer);
    box.append(this.canvas, html("div", { class: "zoom" },
      makeButton(() => this.#zoom(1.4), { "aria-label": "Zoom in" }, "+"),
      makeButton(() => this.#zoom(1 / 1.4), { "aria-label": "Zoom out" }, "−"),
      makeButton(() => this.fit(), { "aria-label": "Fit" }, "Fit")));
    this.#listen(onPick);
    new ResizeObserver(() => this.#place()).observe(box);
  }

  show(elements, bounds) {
    const focused = this.layer.contains(document.activeElement) && document.activeElement.dataset.node;
    this.layer.replaceChildren(...elements);
    if (focused) this.layer.querySelector(`[data-node="${focused}"]`)?.focus({ preventScroll: true });
    this.#bounds = bounds;
    this.#place();
  }

  clear() {
    this.show([], { x: 0, y: 0, width: 1, height: 1 });
  }

  fit() {
    this.#view = null;
    this.#place();
  }

  #current() {
    if (this.#view) return this.#view;
    const { clientWidth, clientHeight } = this.canvas;
    const { x, y, width, height } = this.#bounds;
    const scale = Math.min(1.6, clientWidth / width, clientHeight / height);
    return { scale, x: (clientWidth - scale * width) / 2 - scale * x, y: (clientHeight - scale * height) / 2 - scale * y };
  }

  #place() {
    const { x, y, scale } = this.#current();
    this.layer.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.layer.style.setProperty("--scale", scale || 1);
    this.canvas.classList.toggle("moved", this.#view !== null);
  }

  #zoom(factor, atX = this.canvas.clientWidth / 2, atY = this.canvas.clientHeight / 2) {
    const { x, y, scale } = this.#current();
    const change = Math.min(20, Math.max(0.05, scale * factor)) / scale;
    this.#view = { scale: scale * change, x: atX - (atX - x) * change, y: atY - (atY - y) * change };
    this.#place();
  }

  #listen(onPick) {
    const { canvas } = this;
    const nodeAt = (event) => event.target.closest("[data-node]")?.dataset.node;
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const box = canvas.getBoundingClientRect();
      this.#zoom(Math.exp(-event.deltaY / 400), event.clientX - box.x, event.clientY - box.y);
    }, { passive: false });
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
      this.#press = { node: nodeAt(event), travel: 0 }; // now, as the next frame replaces the node
    };
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointerup = (event) => {
      const wasDown = this.#pointers.delete(event.pointerId);
      if (wasDown && this.#press.node !== undefined && this.#press.travel < CLICK_TOLERANCE) onPick(this.#press.node);
    };
    canvas.onkeydown = (event) => {
      if (!["Enter", " "].includes(event.key) || nodeAt(event) === undefined) return;
      event.preventDefault();
      onPick(nodeAt(event));
    };
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
    this.#pointers.set(event.pointerId, event);
    this.#press.travel += distance(event, before);
    if (this.#press.travel < CLICK_TOLERANCE) return;
    if (other) return this.#zoom(distance(event, other) / Math.max(1, distance(before, other)));
    const { x, y, scale } = this.#current();
    this.#view = { scale, x: x + event.clientX - before.clientX, y: y + event.clientY - before.clientY };
    this.#place();
  }
}

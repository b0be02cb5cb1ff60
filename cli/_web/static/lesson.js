// A recorded search, played back a frame at a time. Each search supplies an animation of its own.
//
// An animation has `frames`, each with a `phase` and perhaps `isLandmark`, and `draw(index, picked)`,
// which returns the `picture` for the viewport and the `details` for the inspector.

import { Channel } from "./api.js";
import { html, onChange, settingsOf } from "./dom.js";
import { Viewport } from "./viewport.js";

export const EXPLORATION = "C √(2 ln N / n)".replaceAll(" ", "\u00a0");

const FRAME_MS = 900;
const SHORTEST_MS = 28;

export class Lesson {
  #animation = null;
  #index = 0;
  #timer = null;
  #context = {};

  /** `animate(trace, context)` makes the animation from the answer of the route that is named by the card's id. */
  constructor(card, { phases, landmark, animate }) {
    card.append(document.getElementById("lesson").content.cloneNode(true));
    Object.assign(this, { card, animate, form: card.querySelector("form") });
    this.channel = new Channel(card.querySelector(".error"));
    this.viewport = new Viewport(card.querySelector(".viewport"), (node) => this.pick(node));
    this.controls = Object.fromEntries([...card.querySelectorAll(".transport [name]")].map((c) => [c.name, c]));
    card.querySelector(".phases").append(...phases.map((phase) => html("li", {}, phase)));
    const { play, back, step, skip, end, frame } = this.controls;
    skip.textContent = `Next ${landmark}`;
    play.onclick = () => (this.#timer ? this.pause() : this.#play());
    back.onclick = () => this.#jump(this.#index - 1);
    step.onclick = () => this.#jump(this.#index + 1);
    skip.onclick = () => this.#jump(this.#nextLandmark());
    end.onclick = () => this.#jump(Infinity);
    frame.oninput = () => this.#jump(frame.valueAsNumber);
    onChange(this.form, () => this.#context && this.load(this.#context));
  }

  async load(context) {
    this.clear("Recording the search…");
    this.#context = context;
    const trace = await this.channel.ask(this.card.id, { ...settingsOf(this.form), ...context });
    if (trace) {
      this.#animation = this.animate(trace, context);
      this.controls.frame.max = this.#animation.frames.length - 1;
      this.viewport.fit();
      this.#jump(0);
    } else if (this.channel.errorLine.textContent) {
      this.#describe([]);
    }
  }

  clear(reason) {
    this.pause();
    this.channel.cancel();
    this.#animation = this.#context = null;
    this.viewport.clear();
    this.#describe([html("span"), html("p", {}, reason)]);
    this.#markPhase("");
    for (const control of Object.values(this.controls)) control.disabled = true;
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.controls.play.textContent = "Play";
  }

  pick(node) {
    this.pause();
    this.#draw(node);
  }

  get #last() {
    return this.#animation.frames.length - 1;
  }

  #nextLandmark() {
    const found = this.#animation.frames.findIndex((frame, i) => i > this.#index && frame.isLandmark);
    return found < 0 ? this.#last : found;
  }

  #jump(index) {
    this.pause();
    this.#index = Math.max(0, Math.min(this.#last, index));
    this.#draw();
  }

  #play() {
    if (this.#index === this.#last) this.#index = -1;
    this.controls.play.textContent = "Pause";
    const tick = () => {
      const wait = (FRAME_MS * (this.#animation.frames[this.#index + 1].pace ?? 1)) / 2 ** this.controls.speed.value;
      this.#index = Math.min(this.#last, this.#index + Math.ceil(SHORTEST_MS / wait));
      this.#timer = setTimeout(tick, Math.max(wait, SHORTEST_MS));
      if (this.#index === this.#last) this.pause();
      this.#draw();
    };
    tick();
  }

  #draw(picked) {
    const { picture, details } = this.#animation.draw(this.#index, picked);
    this.viewport.show(...picture);
    this.#describe(details);
    this.#markPhase(this.#animation.frames[this.#index].phase);
    for (const control of Object.values(this.controls)) control.disabled = false;
    this.controls.frame.value = this.#index;
  }

  #describe(details) {
    const inspector = this.card.querySelector(".inspector");
    inspector.setAttribute("aria-live", this.#timer ? "off" : "polite");
    inspector.replaceChildren(...details.filter(Boolean));
  }

  #markPhase(phase) {
    this.card.dataset.phase = phase;
    for (const item of this.card.querySelectorAll(".phases li")) {
      if (item.textContent === phase) item.setAttribute("aria-current", "step");
      else item.removeAttribute("aria-current");
    }
  }
}

/** A paragraph that starts with a heading in bold. */
export const caption = (heading, text, ...more) => html("p", {}, html("b", {}, `${heading} `), text, ...more);

/** A table of UCB1's two terms for each child that selection compared. */
export function termsTable(children, chosenId, heading, nameOf) {
  const row = (title, text) => html("tr", {}, html("th", { scope: "row" }, title),
    children.map((child) => html("td", { class: child.id === chosenId ? "chosen" : undefined }, text(child))));
  return html("table", { class: "terms" },
    row(heading, nameOf),
    row("Visits n", (child) => String(child.visits)),
    row("Exploitation", (child) => child.exploitation.toFixed(3)),
    row("Exploration", (child) => child.exploration.toFixed(3)),
    row("UCB1", (child) => child.total.toFixed(3)));
}

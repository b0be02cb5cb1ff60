// A recorded search, played back a frame at a time. Each search supplies an animation of its own.
//
// An animation has `frames`, each with a `phase` and perhaps `isLandmark`, and `draw(index, picked)`,
// which returns the `picture` for the viewport and the `details` for the inspector.

import { Channel } from "./api.js";
import { html, settingsOf } from "./dom.js";
import { Settings } from "./settings.js";
import { Viewport } from "./viewport.js";

export const EXPLORATION = "C √(2 ln N / n)".replaceAll(" ", "\u00a0");

const FRAME_MS = 900;
const SHORTEST_MS = 28;

export class Lesson {
  #searchSettings;
  #speedSetting;
  #animation = null;
  #index = 0;
  #timer = null;
  #picked; // the node that the user opened, if any
  #context = null;
  #early = null; // while a search is being recorded: the input that waits for it

  /**
   * `animate(trace, context)` makes the animation from the answer of the route that is named by the card's id.
   * `save(replace)` writes the address, `inTurn(action)` runs input after the screen's earlier input, and `onClear()`
   * takes down whatever the animation drew outside the card.
   */
  constructor(card, { phases, landmark, animate, save, inTurn = (action) => action(), onClear }) {
    card.append(document.getElementById("lesson").content.cloneNode(true));
    Object.assign(this, { card, animate, save, inTurn, onClear, name: card.id, form: card.querySelector("form") });
    this.channel = new Channel(card.querySelector(".error"));
    this.viewport = new Viewport(card.querySelector(".viewport"), (node) => this.pick(node));
    this.controls = Object.fromEntries([...card.querySelectorAll(".transport [name]")].map((c) => [c.name, c]));
    card.querySelector(".phases").append(...phases.map((phase) => html("li", {}, phase)));
    card.querySelector(".transport").setAttribute("aria-label", card.querySelector("h2").textContent);
    const { play, back, step, skip, end, frame, speed } = this.controls;
    skip.textContent = `Next ${landmark}`;
    play.onclick = () => this.#whenReady(() => (this.#timer ? this.pause() : this.#play()));
    back.onclick = () => this.#jump(() => this.#index - 1);
    step.onclick = () => this.#jump(() => this.#index + 1);
    skip.onclick = () => this.#jump(() => this.#nextLandmark());
    end.onclick = () => this.#jump(() => Infinity);
    frame.oninput = ({ target: { valueAsNumber } }) => this.#jump(() => valueAsNumber);
    this.#speedSetting = new Settings(speed.parentElement, { onChange: () => save(true) });
    this.#searchSettings = new Settings(this.form, { onChange: () => this.#searchAgain() });
  }

  /** The settings and the place in the recording, for the address. */
  get state() {
    return { ...this.#searchSettings.state, ...this.#speedSetting.state, frame: this.#index || null, node: this.#picked };
  }

  restore(state) {
    this.#searchSettings.load(state);
    this.#speedSetting.load(state);
    this.#index = Math.max(0, Number.parseInt(state.frame) || 0);
    this.#picked = state.node;
    this.#enable(true);
  }

  rewind() {
    this.#index = 0;
    this.#picked = undefined;
  }

  /** Records the search. The buttons stay enabled meanwhile, since the click that ends an edit arrives just now. */
  async load(context) {
    this.clear("Recording the search…");
    this.#context = context;
    this.#enable(true);
    const early = (this.#early = []);
    const trace = await this.channel.ask(this.name, { ...settingsOf(this.form), ...context }, () => this.load(context));
    if (early !== this.#early) return;
    this.#early = null;
    if (!trace) {
      this.#describe([]);
      return this.#enable(false);
    }
    this.#animation = this.animate(trace, context);
    this.controls.frame.max = this.#last;
    this.#index = Math.min(this.#index, this.#last);
    this.viewport.fit();
    this.#draw();
    for (const action of early) action();
  }

  clear(reason) {
    this.pause();
    this.channel.cancel();
    this.#animation = this.#context = this.#early = null;
    this.viewport.clear();
    this.onClear?.();
    this.#describe([html("span"), html("p", {}, reason)]);
    this.#markPhase("");
    this.controls.frame.value = 0;
    this.#enable(false);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.controls.play.textContent = "Play";
  }

  pick(node) {
    this.#whenReady(() => {
      this.pause();
      this.#picked = node;
      this.#draw();
    });
  }

  #searchAgain() {
    this.rewind();
    this.save(false);
    if (this.#context) this.load(this.#context);
  }

  #whenReady(action) {
    this.inTurn(() => (this.#animation ? action() : this.#early?.push(action)));
  }

  /** A control that is truly disabled would lose the focus, and a click that has begun. */
  #enable(isEnabled) {
    for (const control of Object.values(this.controls)) control.setAttribute("aria-disabled", !isEnabled);
  }

  get #last() {
    return this.#animation.frames.length - 1;
  }

  #nextLandmark() {
    const found = this.#animation.frames.findIndex((frame, i) => i > this.#index && frame.isLandmark);
    return found < 0 ? this.#last : found;
  }

  #jump(findIndex) {
    this.#whenReady(() => {
      this.pause();
      this.#index = Math.max(0, Math.min(this.#last, findIndex()));
      this.#picked = undefined;
      this.#draw();
    });
  }

  #play() {
    if (this.#index === this.#last) this.#index = -1;
    this.#picked = undefined;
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

  #draw() {
    const { picture, details } = this.#animation.draw(this.#index, this.#picked);
    this.viewport.show(...picture);
    this.#describe(details);
    this.#markPhase(this.#animation.frames[this.#index].phase);
    this.controls.frame.value = this.#index;
    this.save(true);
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

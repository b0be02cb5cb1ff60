// The Video games screen: a game played from the keyboard or by an agent. Its whole state is the actions so far.

import { Channel, randomSeed } from "./api.js";
import { $, html, onChange } from "./dom.js";

const KEYS = { arrowup: "U", arrowleft: "L", arrowdown: "D", arrowright: "R", w: "U", a: "L", s: "D", d: "R", " ": "S", ".": "N" };
const ENDINGS = { win: "Won", lose: "Lost", none: "Over, with no winner" };

class GameControls {
  #games = null;
  #frame = null;
  #actions = "";
  #plan = null; // while watching: every action known so far, from the start
  #pressed = []; // actions that await their tick
  #held = null;
  #timer = null;
  #run = 0; // numbers each start of the clock, so that an old one's tick can tell that it is stale

  constructor(card, display) {
    const errorLine = card.querySelector(".error");
    Object.assign(this, { card, display, frameChannel: new Channel(errorLine), agentChannel: new Channel(errorLine) });
    this.control = Object.fromEntries([...card.querySelectorAll("[name]")].map((part) => [part.name, part]));
    const { game, restart, undo, solution, watch, clock } = this.control;
    onChange(card.querySelector("form"), (event) => (event.target === game ? this.#chooseGame() : this.#restart()));
    restart.onclick = () => this.#restart();
    undo.onclick = () => this.#undo();
    solution.onclick = () => this.#showWin();
    watch.onclick = () => (this.#plan === null ? this.#watch(this.#actions) : this.pause());
    clock.onchange = () => this.pause();
    card.addEventListener("click", (event) => event.detail && event.target.matches("button, [type=checkbox]") && this.#focus());
    for (const button of display.querySelectorAll("button")) button.onclick = () => this.#act(button.value);
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => KEYS[event.key.toLowerCase()] === this.#held && (this.#held = null));
    addEventListener("blur", () => (this.#held = null));
  }

  async open() {
    const menu = this.#games ? null : await this.agentChannel.ask("games");
    if (!menu) return this.#focus();
    this.#games = menu.games;
    this.control.game.append(...menu.games.map(({ name }) => html("option", {}, name)));
    this.control.agent.append(...menu.agents.map((name) => html("option", { value: name }, name)));
    await this.#chooseGame();
  }

  pause() {
    clearTimeout(this.#timer);
    this.agentChannel.cancel();
    this.#run += 1;
    this.#timer = this.#plan = this.#held = null;
    this.#pressed = [];
    this.#describe();
  }

  get #selection() {
    return { game: this.control.game.selectedIndex, level: this.control.level.selectedIndex };
  }

  get #win() {
    return this.#games[this.#selection.game].wins[this.#selection.level];
  }

  async #chooseGame() {
    const { goal, wins } = this.#games[this.#selection.game];
    this.card.querySelector("#goal").textContent = goal;
    this.control.level.replaceChildren(...wins.map((_, number) => html("option", {}, String(number))));
    await this.#restart();
    this.control.clock.checked = this.#frame?.is_lively;
  }

  #focus() {
    this.display.querySelector("img").focus({ preventScroll: true });
  }

  #restart() {
    this.pause();
    this.#focus();
    return this.#show("");
  }

  #undo() {
    this.pause();
    this.#show(this.#actions.slice(0, -1));
  }

  async #showWin() {
    await this.#restart();
    this.#watch(this.#win);
  }

  #watch(plan) {
    this.pause();
    this.#plan = plan;
    this.#tick();
  }

  #press(event) {
    if (this.card.hidden || !this.#frame || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (event.target.matches(key === " " ? "button, input, select" : "[type=range], select")) return;
    if (KEYS[key]) {
      if (!event.repeat || !this.control.clock.checked) this.#act(KEYS[key]);
      if (event.repeat) this.#held = KEYS[key];
    } else if (key === "u") this.#undo();
    else if (key === "r") this.#restart();
    else if (key === "p") this.pause();
    else return;
    event.preventDefault();
  }

  #act(action) {
    if (!this.#frame?.legal.includes(action)) return;
    if (this.#plan !== null) this.pause();
    if (!this.control.clock.checked) return this.#show(this.#actions + action);
    this.#pressed = [...this.#pressed.slice(-1), action];
    if (this.#timer === null) this.#tick();
  }

  async #tick() {
    const [run, started] = [this.#run, performance.now()];
    this.#timer = 0;
    if (this.#plan === this.#actions) {
      this.#describe("Thinking…");
      const fields = { ...this.#selection, actions: this.#actions, agent: this.control.agent.value, seed: randomSeed() };
      const answer = await this.agentChannel.ask("watch", fields);
      if (run !== this.#run) return;
      if (!answer) return this.pause();
      this.#plan = answer.actions;
    }
    const action = this.#plan?.[this.#actions.length] ?? this.#pressed.shift() ?? this.#held ?? "N";
    const isShown = await this.#show(this.#actions + action);
    if (run !== this.#run) return;
    if (!isShown || !this.#frame.legal.length) return this.pause();
    this.#timer = setTimeout(() => this.#tick(), started + 1000 / this.control.speed.value - performance.now());
  }

  async #show(actions) {
    this.#actions = actions;
    if (!this.#frame) this.display.querySelector("h2").textContent = "Loading. The first time takes a minute…";
    const frame = await this.frameChannel.ask("frame", { ...this.#selection, actions });
    if (!frame) return false;
    this.#frame = frame;
    this.#actions = frame.actions;
    this.display.querySelector("img").src = frame.picture;
    this.#describe();
    return true;
  }

  #describe(note) {
    if (!this.#frame) return;
    const { legal, winner, score, actions } = this.#frame;
    const doing = this.#plan !== null ? "Watching" : this.#timer !== null ? "Playing" : "Your move";
    this.display.querySelector("h2").textContent = `${note ?? (legal.length ? doing : ENDINGS[winner])} · score ${score} · tick ${actions.length}`;
    for (const button of this.display.querySelectorAll("button")) button.disabled = !legal.includes(button.value);
    this.control.watch.textContent = this.#plan === null ? "Watch" : "Stop";
    this.control.watch.disabled = !legal.length;
    this.control.undo.disabled = !actions;
    this.control.solution.hidden = !this.#win;
  }
}

const controls = new GameControls($("#arcade"), $("#screen"));

export const open = () => controls.open();

export const close = () => controls.pause();

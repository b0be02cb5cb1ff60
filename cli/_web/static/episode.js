// One level being played, by a person or an agent. Its whole state is the actions so far, which the server replays.

import { foresee } from "./address.js";
import { Channel, randomSeed } from "./api.js";

export class Episode {
  /** The server's latest picture and figures. Only the actions in it have been played. */
  frame = null;
  #wanted = ""; // those actions, and any that are on their way to the server
  #isSending = false;
  #sending = null; // resolves once the frame has caught up
  #plan = null; // while watching: every action known so far, from the start
  #pausedPlan = null;
  #pressed = []; // actions that await their tick
  #held = null;
  #timer = null;
  #run = 0; // numbers each start of the clock, so that an old one's tick can tell that it is stale
  #isClosed = false;

  /** `place` has the indices of the game and level. `settings()` gives the `agent`, `speed` and `isRealTime`. */
  constructor(place, errorLine, settings, onChange) {
    Object.assign(this, { place, settings, onChange, frames: new Channel(errorLine), agent: new Channel(errorLine) });
  }

  get isOver() {
    return this.frame?.legal.length === 0;
  }

  get isRunning() {
    return this.#timer !== null;
  }

  get isWatching() {
    return this.#plan !== null;
  }

  get isThinking() {
    return this.#plan === this.frame?.actions;
  }

  get canResume() {
    return Boolean(this.frame) && !this.isOver && (this.#pausedPlan !== null || this.settings().isRealTime);
  }

  close() {
    this.#isClosed = true;
    this.#halt();
    this.frames.cancel();
  }

  /** Stops the clock and any agent, and shows the game after these actions. */
  goTo(actions) {
    this.stop();
    return this.#send(actions);
  }

  undo() {
    this.goTo(this.#wanted === this.frame.actions ? this.frame.undone : this.#wanted.slice(0, -1));
  }

  /** Forgets what the agent meant to do, so that another takes over from here. */
  changeAgent() {
    if (this.#pausedPlan !== null) this.#pausedPlan = this.#wanted;
    else if (this.isWatching) this.watch();
  }

  press(action) {
    if (!this.frame.legal.includes(action) && !(this.isOver && this.#isSending)) return;
    if (this.isWatching || this.#pausedPlan !== null) this.stop();
    if (!this.settings().isRealTime) return this.#send(this.#wanted + action);
    this.#pressed.push(action);
    if (!this.isRunning) this.#tick();
  }

  /** A held key never runs ahead of the picture, so the avatar stops when it is let go. */
  repeat(action) {
    if (!this.frame.legal.includes(action) || this.frames.failure) return;
    if (this.settings().isRealTime) this.#held = action;
    else if (!this.#isSending) this.press(action);
  }

  release(action = this.#held) {
    if (action === this.#held) this.#held = null;
  }

  /** Plays the plan's actions from here, and then the agent's. */
  watch(plan = this.#wanted) {
    this.#halt();
    this.#plan = plan;
    this.#tick();
  }

  stop() {
    this.#halt();
    this.onChange();
  }

  pause() {
    const plan = this.#plan ?? this.#pausedPlan;
    this.#halt();
    this.#pausedPlan = plan;
    this.onChange();
  }

  resume() {
    if (this.#pausedPlan !== null) this.watch(this.#pausedPlan);
    else if (this.canResume && !this.isRunning) this.#tick();
  }

  #halt() {
    clearTimeout(this.#timer);
    this.agent.cancel();
    this.#run += 1;
    this.#timer = this.#plan = this.#pausedPlan = this.#held = null;
    this.#pressed = [];
  }

  async #tick() {
    const [run, started] = [this.#run, performance.now()];
    this.#timer = 0;
    this.onChange();
    if (this.#plan === this.#wanted) {
      const fields = { ...this.place, actions: this.#wanted, agent: this.settings().agent, seed: randomSeed() };
      const answer = await this.agent.ask("watch", fields);
      if (run !== this.#run) return;
      if (!answer) return this.#fail(this.agent, () => this.watch());
      this.#plan = answer.actions;
    }
    await this.#send(this.#wanted + (this.#plan?.[this.#wanted.length] ?? this.#pressed.shift() ?? this.#held ?? "N"));
    if (run !== this.#run) return;
    if (this.isOver || (this.frame.is_lost && this.isWatching)) return this.stop();
    this.#timer = setTimeout(() => this.#tick(), started + 1000 / this.settings().speed - performance.now());
  }

  /** Asks for the frame after these actions. One request runs at a time, and the next takes all that has gathered. */
  #send(actions) {
    this.#wanted = actions;
    foresee({ actions });
    if (!this.#isSending) this.#sending = this.#catchUp();
    return this.#sending;
  }

  async #catchUp() {
    this.#isSending = true;
    do {
      const frame = await this.frames.ask("frame", { ...this.place, actions: this.#wanted });
      if (this.#isClosed) return;
      if (!frame) {
        const lost = this.#wanted;
        this.#wanted = this.frame?.actions ?? "";
        this.#isSending = false;
        return this.#fail(this.frames, this.isRunning ? () => this.resume() : this.frame && (() => this.goTo(this.#firstStepTo(lost))));
      }
      this.frame = frame;
      if (this.isOver && this.#wanted.startsWith(frame.actions)) this.#wanted = frame.actions;
      this.onChange();
      foresee({ actions: this.#wanted || null });
    } while (this.#wanted !== this.frame.actions);
    this.#isSending = false;
  }

  /** A retry plays one lost move at most, so that none is played unseen. */
  #firstStepTo(actions) {
    return actions.slice(0, this.frame.actions.length + 1);
  }

  #fail(channel, retry) {
    const { failure } = channel;
    this.pause();
    if (retry) channel.report(failure, retry);
  }
}

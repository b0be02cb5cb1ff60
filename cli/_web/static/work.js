// Follows a job on the server by asking for it until it is done, and shows its progress and a button to cancel it.

import { Channel } from "./api.js";
import { html, makeButton } from "./dom.js";

const COMPILING = "pcg is compiling its search code. This can take a minute or two, but only the first time.";

export class Work {
  #channel;
  #turn = 0;
  #isCancelling = false;
  #doing = html("span", { role: "status" });
  #bar = html("progress", { "aria-label": "Progress" });
  #cancel = makeButton(() => this.#askToCancel(), { type: "button" }, "Cancel");

  /** Fills the element `line`, which is hidden while nothing is under way. */
  constructor(line, errorLine) {
    this.line = line;
    this.#channel = new Channel(errorLine);
    line.append(this.#bar, this.#doing, this.#cancel);
  }

  /** Stops following. The server soon gives up a job that nobody asks for. */
  drop() {
    this.#turn += 1;
    this.#channel.cancel();
    this.line.hidden = true;
  }

  /**
   * Resolves to `{ answer }`, to `{ isCancelled }`, to `{}` after a failure, or to null if other work has replaced it.
   * The route is first asked after `delay` ms, so that a word being typed starts only one job.
   */
  async follow(route, fields, { retry, delay = 0 }) {
    this.drop();
    const turn = this.#turn;
    this.#isCancelling = this.#cancel.disabled = this.line.hidden = false;
    this.#show({ doing: "Working" });
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    while (turn === this.#turn) {
      const answer = await this.#channel.ask(route, fields, retry);
      if (turn !== this.#turn) break;
      if (!answer?.working) return this.#end(answer ? { answer } : {});
      if (this.#isCancelling) {
        const isCancelled = await this.#channel.ask(`${route.split("/")[0]}/cancel`, { job: answer.working.job }, retry);
        return turn === this.#turn ? this.#end({ isCancelled: Boolean(isCancelled) }) : null;
      }
      this.#show(answer.working);
    }
    return null;
  }

  /** Saves the file whose address and name `fileOf(answer)` gives. The job is asked for first, so a lost one is done again. */
  async download(route, fields, fileOf) {
    const outcome = await this.follow(route, fields, { retry: () => this.download(route, fields, fileOf) });
    if (!outcome?.answer) return;
    const [href, download] = fileOf(outcome.answer);
    html("a", { href, download }).click();
  }

  /** The request under way is let finish, since it would start the job again if it arrived after the cancel. */
  #askToCancel() {
    this.#isCancelling = this.#cancel.disabled = true;
    this.#show({ doing: "Stopping" });
  }

  #show({ doing, share, is_compiling }) {
    const text = is_compiling ? COMPILING : `${doing}…`;
    if (this.#doing.textContent !== text) this.#doing.textContent = text; // or a screen reader would repeat it
    if (share) this.#bar.value = share;
    else this.#bar.removeAttribute("value");
  }

  #end(outcome) {
    this.line.hidden = true;
    return outcome;
  }
}

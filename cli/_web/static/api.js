// Calls the server. A channel drops any request that a newer one has replaced, and explains one that fails.

import { reopen } from "./address.js";
import { $, html, makeButton } from "./dom.js";

const PATIENCE_MS = 700;
const COMPILING = "pcg is compiling its search code. This can take a minute or two, but only the first time.";
const SILENT = "The studio does not answer. Is pcg studio still running?";

const slowRequests = new Set();
let isWatchingCompiler = false;

export const randomSeed = () => Math.floor(Math.random() * 1e9);

export const isCompiling = () => $("#compiling").textContent !== "";

export class Channel {
  /** Why the latest request failed, or null. `isRefusal` means that the server found fault with what was asked. */
  failure = null;
  #request = null;
  #message = html("span");

  /** Several channels may share an `errorLine`. It shows the latest failure. */
  constructor(errorLine) {
    this.errorLine = errorLine;
  }

  /** Drops the request under way, and takes down this channel's failure. */
  cancel() {
    this.#request?.abort();
    this.#message.remove();
    this.failure = null;
  }

  /**
   * Returns the route's answer, or null if the request failed or is out of date. With no `fields` it is a GET.
   * Retry calls `retry`, which by default opens the screen afresh from its address.
   */
  async ask(route, fields, retry = reopen) {
    this.cancel();
    const request = (this.#request = new AbortController());
    const patience = setTimeout(() => watchCompiler(request), PATIENCE_MS);
    const { answer, failure } = await call(route, fields, request.signal);
    clearTimeout(patience);
    slowRequests.delete(request);
    if (!slowRequests.size) $("#compiling").textContent = "";
    if (request.signal.aborted) return null;
    if (failure) this.report(failure, retry);
    return answer ?? null;
  }

  /** Shows a failure. A refusal has no Retry, since the same request would be refused again. */
  report(failure, retry) {
    const button = makeButton(() => (this.cancel(), retry()), { type: "button" }, "Retry");
    this.failure = failure;
    this.#message.replaceChildren(failure.message, failure.isRefusal ? "" : button);
    this.errorLine.replaceChildren(this.#message);
  }
}

async function call(route, fields, signal) {
  const post = fields && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  try {
    const response = await fetch(`/api/${route}`, { ...post, signal });
    const answer = await response.json();
    if (response.ok) return { answer };
    return { failure: { message: answer.error ?? SILENT, isRefusal: response.status < 500 } };
  } catch {
    return { failure: { message: SILENT, isRefusal: false } };
  }
}

/** Asks whether the server is compiling, for as long as any request is slow. */
async function watchCompiler(request) {
  slowRequests.add(request);
  if (isWatchingCompiler) return;
  isWatchingCompiler = true;
  while (slowRequests.size) {
    const { answer } = await call("compiling");
    if (answer?.is_compiling && slowRequests.size && !isCompiling()) $("#compiling").textContent = COMPILING;
    await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  }
  isWatchingCompiler = false;
}

// Calls the server. A channel drops the answer to any request that a newer one has replaced.

export const randomSeed = () => Math.floor(Math.random() * 1e9);

export class Channel {
  #latest = 0;

  constructor(errorLine) {
    this.errorLine = errorLine;
  }

  cancel() {
    this.#latest += 1;
  }

  /** Returns the route's answer, or null if the request failed or is out of date. With no `fields` it is a GET. */
  async ask(route, fields) {
    const ticket = ++this.#latest;
    const answer = await call(route, fields);
    if (ticket !== this.#latest) return null;
    this.errorLine.textContent = answer.error ?? "";
    return answer.error ? null : answer;
  }
}

async function call(route, fields) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(`/api/${route}`, fields && { ...post, body: JSON.stringify(fields) });
    return await response.json();
  } catch {
    return { error: "The studio does not answer. Is pcg studio still running?" };
  }
}

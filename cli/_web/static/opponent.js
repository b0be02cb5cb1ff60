// The agent that a person plays against: its settings, and what it thought of its last move.

import { Channel } from "./api.js";
import { showColumns, valueText } from "./board.js";
import { moverAfter } from "./discs.js";
import { counted, html, settingsOf, short } from "./dom.js";
import { inspect } from "./mcts.js";
import { Viewport } from "./viewport.js";

const TITLES = { iterations: "Iterations", c: "C", ms: "Milliseconds", depth: "Depth" };

export class Opponent {
  #thought = null;

  constructor(form, card, errorLine) {
    Object.assign(this, { form, channel: new Channel(errorLine), inspector: card.querySelector(".inspector") });
    this.viewport = new Viewport(card.querySelector(".viewport"), (line) => this.#showTree(line));
  }

  get side() {
    return 1 - Number(this.form.side.value);
  }

  async loadMenu() {
    const { agents } = (await this.channel.ask("agents")) ?? { agents: [] };
    this.form.agent.append(...agents.map(({ name }) => html("option", { value: name }, name)));
    this.form.agent.onchange = () => {
      const controls = Object.entries(agents[this.form.agent.selectedIndex]?.controls ?? {}).reverse();
      this.form.querySelector("#controls").replaceChildren(...controls.map(([name, [value, min, max]]) =>
        html("label", {}, TITLES[name], html("input", { name, type: "number", value, min, max, step: name === "c" ? "any" : 1 }))));
    };
    this.form.agent.onchange();
  }

  forget() {
    this.channel.cancel();
    showColumns([], null, "");
    this.viewport.show([], { x: 0, y: 0, width: 1, height: 1 });
    this.inspector.replaceChildren(html("span"), html("p", { class: "note" }, "After the agent's move, or a hint, its search appears here."));
  }

  /** The agent's column, or null. */
  async think(position) {
    const agent = this.form.agent.value;
    const seed = Math.floor(Math.random() * 1e9);
    const answer = await this.channel.ask("move", { position, agent, seed, ...settingsOf(this.form) });
    if (!answer) return null;
    const effort = `${counted(answer.iterations, "iteration")} in ${answer.seconds.toFixed(3)} s`;
    const note = `Visits, and value to ${moverAfter(position)} from 0 to 1, by ${agent}: ${effort}.`;
    showColumns(answer.candidates, answer.column, answer.candidates.length ? note : `${agent} gives no figures.`);
    this.#thought = { root: labelled(answer.tree), position };
    this.viewport.fit();
    this.#showTree(likeliestLine(answer.tree, answer.column));
    return answer.column;
  }

  #showTree(line) {
    const { picture, details } = inspect(this.#thought.root, this.#thought.position, line);
    this.viewport.show(...picture);
    this.inspector.replaceChildren(...details);
  }
}

function labelled(node) {
  node.lines = node.move ? [valueText(node), short(node.visits)] : [short(node.visits)];
  node.children?.sort((a, b) => a.move - b.move).forEach(labelled);
  return node;
}

function likeliestLine(root, column) {
  let line = "";
  let node = root.children.find((child) => child.move === column);
  while (node && line.length < 3) {
    line += node.move;
    node = node.children?.toSorted((a, b) => b.visits - a.visits)[0];
  }
  return line;
}

// Shows one search of the Play screen: the columns' figures, the top of the tree, and the command that repeats it.

import { showColumns, valueText } from "./board.js";
import { moverAfter } from "./discs.js";
import { $, counted, html, short } from "./dom.js";
import { inspect } from "./mcts.js";
import { hasLine } from "./tree.js";
import { Viewport } from "./viewport.js";

export class SearchView {
  #search = null;

  /** `onPick` gets the line of moves to a node that the user opens. */
  constructor(onPick) {
    this.viewport = new Viewport($("#top .viewport"), (line) => {
      if (!this.#search) return;
      this.#showTree(line);
      onPick(line);
    });
    $("#copy-move").onclick = copyCommand;
    this.clear();
  }

  clear(note = "") {
    this.#search = null;
    this.viewport.clear();
    showColumns([], null, note);
    $("#top .inspector").replaceChildren(html("span"), html("p", { class: "note" }, "After the agent's move, or a hint, its search appears here."));
    $("#repeat").hidden = true;
  }

  show(search, line) {
    const { position, agent, candidates, column, tree } = (this.#search = search);
    const effort = `${counted(search.iterations, "iteration")} in ${search.seconds.toFixed(3)} s`;
    const note = `Move ${position.length + 1}: visits, and value to ${moverAfter(position)} from 0 to 1, by ${agent} after ${effort}.`;
    showColumns(candidates, column, candidates.length ? note : `${agent} chooses column ${column}, and gives no figures.`);
    $("#repeat").hidden = false;
    $("#repeat .note").textContent = search.is_timed
      ? "This command runs the same search. The clock ends it, so its figures will differ a little."
      : "This command gives the same figures.";
    $("#move-command").textContent = search.command;
    $("#copy-move").textContent = "Copy";
    label(tree);
    this.viewport.fit();
    this.#showTree(hasLine(tree, line) ? line : likeliestLine(tree, column));
  }

  #showTree(line) {
    const { picture, details } = inspect(this.#search.tree, this.#search.position, line);
    this.viewport.show(...picture);
    $("#top .inspector").replaceChildren(...details);
  }
}

async function copyCommand() {
  getSelection().selectAllChildren($("#move-command"));
  try {
    await navigator.clipboard.writeText($("#move-command").textContent);
    $("#copy-move").textContent = "Copied";
  } catch {
    $("#copy-move").textContent = "Press Ctrl-C";
  }
}

function label(node) {
  node.lines = node.move ? [valueText(node), short(node.visits)] : [short(node.visits)];
  node.children?.sort((a, b) => a.move - b.move).forEach(label);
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

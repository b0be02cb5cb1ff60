// What a reader may switch on, for every puzzle, and the timer, which counts only while a puzzle is in view.
"use strict";

const optionBoxes = document.querySelectorAll("#options input");

const isWanted = (name) => $(`#options [name=${name}]`).checked;

function showOptions() {
  const options = kept.read("options");
  for (const box of optionBoxes) box.checked = options[box.name] ?? box.checked;
}

function showTime(more = 0) {
  $("#timer").hidden = !game || !isWanted("timer");
  if ($("#timer").hidden) return;
  const name = `${game.key}-time`;
  const seconds = (kept.read(name).seconds ?? 0) + (game.isSolved || document.hidden ? 0 : more);
  if (more) kept.write(name, { seconds });
  $("#timer").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

$("#options").onchange = () => {
  kept.write("options", Object.fromEntries([...optionBoxes].map((box) => [box.name, box.checked])));
  game?.show();
};
setInterval(() => showTime(1), 1000);

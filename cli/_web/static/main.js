// Routes between the screens. A tab keeps its screen and its position in its address, as #play/4453.
//
// A screen is a module that exports `setOpen(isOpen)`, which is called at each navigation, and perhaps
// the hooks of position.js. Its button and its cards in index.html carry its name.

import { $ } from "./dom.js";
import * as play from "./play.js";
import { game, openPosition } from "./position.js";
import * as tutorial from "./tutorial.js";
import * as ucg from "./ucg.js";
import * as video from "./video.js";

const SCREENS = { play, tutorial, ucg, video };

function open(wanted, position = "") {
  const name = Object.hasOwn(SCREENS, wanted) ? wanted : "play";
  $("main").dataset.mode = name;
  for (const part of document.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.split(" ").includes(name);
  for (const button of $("nav").children) button.setAttribute("aria-pressed", button.dataset.mode === name);
  for (const screen of Object.values(SCREENS)) screen.setOpen(screen === SCREENS[name]);
  openPosition(position, { ...SCREENS[name], name });
}

const openAddress = () => open(...location.hash.slice(1).split("/"));

for (const button of $("nav").children) button.onclick = () => open(button.dataset.mode, game.position);
addEventListener("hashchange", openAddress);
openAddress();

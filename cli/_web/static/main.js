// Routes between the screens. This is the contract that a screen called NAME keeps.
//
// Files. NAME.py has a `blueprint` of that name, served under /api, and is listed in app.py. The page includes
// templates/NAME.html, whose top elements carry `data-modes="NAME" hidden` and are shown while it is open. They lie
// in <main>, a grid that then has `data-mode="NAME"`. index.html has its button, and links any style sheet of its
// own. The content policy allows no inline script or style, and lets the page frame what /api serves.
//
// Script. static/NAME.js exports `open(state)` and `close()`. `open` shows exactly the state that it is given, an
// object of strings from the address `#NAME?key=value&…`, in which a missing key means the default. It is called on
// arrival and again at each Back, Forward or edit of the address, always after `close`, which stops the screen's
// timers and cancels its channels. A module makes no request until it is opened.
//
// Address (address.js). After each change the screen calls `writeAddress(NAME, state)`, which makes a step for Back,
// or `writeAddress(NAME, state, { replace: true })`, which does not. Neither calls `open`. A link to
// `addressOf(NAME, state)` opens any screen. A screen's button returns to the state in which it was left, even in
// another tab.
//
// Settings (settings.js). A form's values go to and from the address through a `Settings`, and in no other way.
//
// Requests (api.js). `await new Channel(errorLine).ask(route, fields, retry)` gives the answer, or null if the request
// failed or was replaced. A failure is explained in `errorLine`, a `<p class="error" role="alert">`, with a Retry
// button, and a wait for the compiler is announced. A request holds 16 kB at most. A job is followed, and its
// files are downloaded, through a `Work` (work.js).

import { addressOf, followAddress, lastStateOf, readAddress } from "./address.js";
import { $ } from "./dom.js";
import * as gallery from "./gallery.js";
import * as make from "./make.js";
import * as play from "./play.js";
import * as tutorial from "./tutorial.js";
import * as ucg from "./ucg.js";
import * as video from "./video.js";

const SCREENS = { make, gallery, play, tutorial, ucg, video };

let opened = null;

function open(name, state) {
  opened?.close();
  opened = SCREENS[name];
  $("main").dataset.mode = name;
  for (const part of document.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.split(" ").includes(name);
  for (const button of $("nav").children) button.setAttribute("aria-pressed", button.dataset.mode === name);
  document.title = `${$("nav [aria-pressed=true]").textContent} · pcg studio`;
  opened.open(state);
}

for (const button of $("nav").children) {
  const name = button.dataset.mode;
  button.onclick = () => name !== readAddress().screen && location.assign(addressOf(name, lastStateOf(name)));
}
followAddress(Object.keys(SCREENS), open);

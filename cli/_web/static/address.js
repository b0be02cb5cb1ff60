// The page's address, `#screen?key=value&…`, which holds all that the open screen shows.
// Each screen's latest state is also `kept`, so that its button finds it after a reload or in another tab.

// Safari refuses more than 100 changes of address in 30 s, so past a burst a running game's are spaced out.
const BURST = 40;
const BURST_MS = 30_000;
const SPACING_MS = 1000;

const lastStates = new Map(); // this tab's own come first
let current = { screen: "", state: {} };
let writeTimes = [];
let lateWrite = null;

/** The open `screen`'s name, and its `state` as an object of strings. */
export const readAddress = () => current;

/** The state in which a screen was last seen. */
export const lastStateOf = (screen) => lastStates.get(screen) ?? kept.read(`studio-${screen}`).state ?? {};

/** Notes changes that have yet to reach the address, such as a move on its way to the server, in case of a reload. */
export function foresee(changes = {}) {
  kept.write("studio", { written: location.hash, meant: addressOf(current.screen, { ...current.state, ...changes }) });
}

/** The address of a screen's state. Keys whose value is null or undefined are left out. */
export function addressOf(screen, state = {}) {
  const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value != null)).toString();
  return `#${screen}${query && "?"}${query}`;
}

/** Records a screen's whole state, as a new step for Back unless `replace` is set. A closed screen is ignored. */
export function writeAddress(screen, state, { replace = false } = {}) {
  const address = addressOf(screen, state);
  if (screen !== current.screen || address === addressOf(screen, current.state)) return;
  if (!replace && lateWrite) write("replaceState");
  remember(parse(address));
  writeTimes = writeTimes.filter((time) => time > performance.now() - BURST_MS);
  if (!replace) write("pushState");
  else if (writeTimes.length < BURST) write("replaceState");
  else lateWrite ??= setTimeout(() => write("replaceState"), SPACING_MS);
}

/** Calls `open(screen, state)` now, and whenever the user changes the address. The first screen is the default. */
export function followAddress(screens, open) {
  const follow = () => {
    cancelLateWrite();
    const found = parse(location.hash);
    remember(screens.includes(found.screen) ? found : { screen: screens[0], state: {} });
    open(current.screen, current.state);
  };
  const [{ written, meant }, [{ type }]] = [kept.read("studio"), performance.getEntriesByType("navigation")];
  const first = parse(location.hash.length > 1 ? location.hash : screens[0]);
  if (type === "reload" && written === location.hash) history.replaceState(null, "", meant);
  else if (!Object.keys(first.state).length) history.replaceState(null, "", addressOf(first.screen, lastStateOf(first.screen)));
  addEventListener("popstate", follow);
  follow();
}

/** Opens the screen afresh, in the state that it last recorded. */
export function reopen() {
  write("replaceState");
  dispatchEvent(new PopStateEvent("popstate"));
}

function parse(address) {
  // Released addresses have the form #tutorial/4453.
  const [, screen, position, query] = address.match(/^#?([^/?]*)(?:\/([^?]*))?\??(.*)$/);
  return { screen, state: { ...(position && { position }), ...Object.fromEntries(new URLSearchParams(query)) } };
}

function remember(place) {
  current = place;
  lastStates.set(place.screen, place.state);
  kept.write(`studio-${place.screen}`, { state: place.state });
  foresee();
}

function write(method) {
  cancelLateWrite();
  writeTimes.push(performance.now());
  history[method](null, "", addressOf(current.screen, current.state));
  foresee();
}

function cancelLateWrite() {
  clearTimeout(lateWrite);
  lateWrite = null;
}

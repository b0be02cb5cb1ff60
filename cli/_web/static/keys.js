// Decides whether a key is meant for a game or for the control that has the focus.
//
// A list, slider or button keeps its own keys only for someone who is moving about with Tab. Once a pointer has used
// it, the keys are the game's. Enter in a field or list, or Escape anywhere, also hands them back.

const TYPED = "input:not([type=range], [type=checkbox]), textarea";

let isTabbing = false;

addEventListener("pointerdown", () => (isTabbing = false), true);
addEventListener("keydown", (event) => (isTabbing ||= event.key === "Tab"), true);

function isForControl({ target, key }) {
  if (target.matches(TYPED)) return true;
  if (!isTabbing) return false;
  if (target.matches("select")) return true;
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  return target.matches("button, input, a") && (key === " " || key === "Enter");
}

/** While `surface` is shown, offers keys to `press(key, event)`, in lower case. It returns whether it took the key. */
export function takeKeys(surface, press) {
  const isShown = () => !surface.closest("[hidden]");
  const focus = () => surface.focus({ preventScroll: true });
  addEventListener("change", ({ target }) => isShown() && !isTabbing && target.matches("select, [type=range]") && focus());
  addEventListener("keydown", (event) => {
    if (!isShown() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape" || (event.key === "Enter" && event.target.matches(`select, ${TYPED}`))) {
      event.preventDefault();
      focus();
    } else if (!isForControl(event) && press(event.key.toLowerCase(), event)) {
      event.preventDefault();
      if (!isTabbing && !surface.contains(document.activeElement)) focus();
    }
  });
}

// The buttons of a video game, which act as keys do: at once when pressed, and again and again while held.

const DELAY_MS = 300;
const REPEAT_MS = 110;

/** Calls `press`, `repeat` and `release` with the value of the button that is used. */
export function listenToPad(pad, { press, repeat, release }) {
  for (const button of pad.querySelectorAll("button[value]")) {
    let timer = null;
    const again = () => {
      timer = setTimeout(again, REPEAT_MS);
      repeat(button.value);
    };
    const letGo = () => {
      clearTimeout(timer);
      release(button.value);
    };
    button.onpointerdown = (event) => {
      if (event.button) return;
      clearTimeout(timer);
      timer = setTimeout(again, DELAY_MS);
      press(button.value);
    };
    button.onpointerup = button.onpointercancel = button.onpointerleave = letGo;
    addEventListener("blur", letGo);
    button.onclick = (event) => event.detail || press(button.value); // a key or a screen reader, and no pointer
    button.oncontextmenu = (event) => event.preventDefault(); // which a long touch would open
  }
}

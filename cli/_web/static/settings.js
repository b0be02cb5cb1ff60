// A screen's settings, as strings. They are kept in step with the address and with the named controls of a form.

import { writeAddress } from "./address.js";

export class Settings {
  #screen;
  #form;
  #defaults;
  #onChange;
  #gesture = null;

  /** A check box's setting is "1" or "". `onChange(changes, isGesture)` follows each change that the user makes. */
  constructor(screen, form, defaults, onChange) {
    [this.#screen, this.#form, this.#defaults, this.#onChange] = [screen, form, defaults, onChange];
    this.values = { ...defaults };
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("focusout", () => (this.#gesture = null));
    form.addEventListener("input", ({ target }) => {
      if (!Object.hasOwn(defaults, target.name)) return;
      if (target.type === "checkbox") this.change({ [target.name]: target.checked ? "1" : "" });
      else this.change({ [target.name]: target.value }, target.matches("select, [type=radio]") ? null : target);
    });
  }

  /** Takes the settings from an address. */
  load(state) {
    this.#gesture = null;
    this.values = Object.fromEntries(Object.entries(this.#defaults).map(([key, usual]) => [key, state[key] ?? usual]));
    this.#show(this.values);
  }

  /** The changes of one `gesture`, such as typing a word or dragging a line, make one step for Back. */
  change(changes, gesture = null) {
    this.record(changes, gesture !== null && gesture === this.#gesture);
    this.#gesture = gesture;
    this.#onChange(changes, gesture !== null);
  }

  /** Changes the settings without telling the screen. Unless `replace` is false, it makes no step for Back. */
  record(changes, replace = true) {
    Object.assign(this.values, changes);
    this.#show(changes);
    const unusual = Object.entries(this.values).filter(([key, value]) => value !== this.#defaults[key]);
    writeAddress(this.#screen, Object.fromEntries(unusual), { replace });
  }

  #show(values) {
    for (const [key, value] of Object.entries(values)) {
      const control = this.#form.elements.namedItem(key);
      if (control?.type === "checkbox") control.checked = Boolean(value);
      else if (control && control.value !== value) control.value = value;
    }
  }
}

/** The words of a setting that lists them. */
export const listIn = (text, separator = ",") => text.split(separator).filter(Boolean);

/** A setting as a number. Anything else stays text, for the server to refuse in words. */
export const numberIn = (text) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text);

// A screen's settings, kept in step with the address and with the named controls of a form.
//
// A setting is a string, or else a switch: true or false, or null if that is its default and nothing has been chosen.

// Bookmarks have both spellings: "yes" and "no", which are written now, and "1" and "".
const isYes = (text) => text === "yes" || text === "1";

const textOf = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : value);

const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);

function defaultOf(control) {
  if (control.type === "checkbox") return control.defaultChecked;
  return control.options ? (control.options[0]?.value ?? "") : control.defaultValue;
}

export class Settings {
  values;
  #form;
  #listedDefaults;
  #isLive;
  #save;
  #onChange;
  #gesture = null;

  /**
   * `form` is any element. Each named control in it is a setting, and `defaults` adds others or overrides the markup.
   * `onChange(changes, isGesture)` follows each change that the user makes.
   * `save(replace)` writes the address. A screen leaves it out if it must first add changes of its own, in `onChange`.
   * If `isLive`, each keystroke is a change, and a bad value is kept for the server to refuse. Otherwise a change is a
   * finished edit, and a value that is blank or that its control cannot hold gives way to the default.
   */
  constructor(form, { defaults = {}, onChange, save, isLive = false }) {
    this.#form = form;
    this.#listedDefaults = defaults;
    this.#isLive = isLive;
    this.#save = save;
    this.#onChange = onChange;
    this.values = this.#defaults();
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("focusout", () => (this.#gesture = null));
    form.addEventListener(isLive ? "input" : "change", ({ target }) => {
      if (!target.name) return;
      const isGesture = isLive && !target.matches("select, [type=checkbox], [type=radio]");
      this.change({ [target.name]: valueOf(target) }, isGesture ? target : null);
    });
  }

  /** The settings for the address, with null for each that has its default. */
  get state() {
    const defaults = this.#defaults();
    const entries = Object.entries(this.values).map(([key, value]) => [key, value === defaults[key] ? null : textOf(value)]);
    return Object.fromEntries(entries);
  }

  /** Takes the settings from an address. Call it again if controls are then added or replaced. */
  load(state) {
    this.#gesture = null;
    this.values = this.#defaults();
    for (const [key, usual] of Object.entries(this.values)) {
      if (state[key] != null) this.values[key] = typeof usual === "string" ? state[key] : isYes(state[key]);
    }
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
    this.#save?.(replace);
  }

  #controls() {
    return [...this.#form.querySelectorAll("input[name], select[name]")];
  }

  #defaults() {
    const inMarkup = Object.fromEntries(this.#controls().map((control) => [control.name, defaultOf(control)]));
    return { ...inMarkup, ...this.#listedDefaults };
  }

  #show(values) {
    for (const control of this.#controls()) {
      const value = values[control.name];
      if (value == null) continue;
      if (control.type === "checkbox") control.checked = value;
      else if (control.type === "radio") control.checked = control.value === value;
      else this.#fill(control, value);
    }
  }

  #fill(control, text) {
    if (control.value !== text) control.value = text; // or the caret would jump
    if (this.#isLive) return;
    if (control.value === "") control.value = this.#defaults()[control.name];
    this.values[control.name] = control.value;
  }
}

/** The words of a setting that lists them. */
export const listIn = (text, separator = ",") => text.split(separator).filter(Boolean);

/** A setting as a number. Anything else stays text, for the server to refuse in words. */
export const numberIn = (text) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text);

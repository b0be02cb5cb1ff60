// Keeps state in the browser, through reloads and between tabs. The site and the studio share it.
"use strict";

const KEPT_FORMAT = 1;

const kept = {
  /** The object that has this name, or an empty one. */
  read(name) {
    try {
      const { format, ...fields } = JSON.parse(localStorage.getItem(`pcg-${name}`));
      return format === KEPT_FORMAT ? fields : {};
    } catch {
      return {}; // there is none, or the browser forbids storage
    }
  },

  /** Returns whether the browser allowed it. */
  write(name, fields) {
    try {
      localStorage.setItem(`pcg-${name}`, JSON.stringify({ format: KEPT_FORMAT, ...fields }));
      return true;
    } catch {
      return false;
    }
  },

  /** Calls `catchUp` when another tab has written. A tab that slept may miss that, so it is also called before any input. */
  follow(catchUp) {
    for (const type of ["storage", "pageshow", "pointerdown", "keydown"]) addEventListener(type, catchUp, true);
  },
};

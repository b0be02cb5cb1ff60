// Helpers for elements, forms and numbers. Text always goes into an element as text, never as markup.

export const $ = (selector) => document.querySelector(selector);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child != null));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const makeButton = (onclick, attributes, ...children) => Object.assign(html("button", attributes, ...children), { onclick });

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

export const whole = (number) => number.toLocaleString("en");

export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const short = (number) =>
  number < 10000 ? whole(number) : number.toLocaleString("en", { notation: "compact" });

/** A form's numbers and check boxes, by name. */
export function settingsOf(form) {
  const value = (input) => (input.type === "checkbox" ? input.checked : input.valueAsNumber);
  return Object.fromEntries([...form.querySelectorAll("input")].map((i) => [i.name, value(i)]));
}

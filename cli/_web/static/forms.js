// Moves a form's settings to and from the address.

const fieldsOf = (form) => [...form.querySelectorAll("input[name], select[name]")];

const textOf = (field) => (field.type === "checkbox" ? (field.checked ? "yes" : "no") : field.value);

function defaultOf(field) {
  if (field.type === "checkbox") return field.defaultChecked ? "yes" : "no";
  return field.options ? field.options[0]?.value : field.defaultValue;
}

/** Sets a field from the address. A value that is missing, or that the field cannot hold, gives the default. */
export function fillField(field, text = defaultOf(field)) {
  if (field.type === "checkbox") field.checked = text === "yes";
  else field.value = text;
  if (field.value === "") field.value = defaultOf(field);
}

export function fillForm(form, state) {
  for (const field of fieldsOf(form)) fillField(field, state[field.name]);
}

/** A field's value for the address, or null if it has its default. */
export const changedText = (field) => (textOf(field) === defaultOf(field) ? null : textOf(field));

export const stateOf = (form) => Object.fromEntries(fieldsOf(form).map((field) => [field.name, changedText(field)]));

// A field that this person has not changed follows the server, and is left out of what they save.

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!field.matches("select")) return field.value !== field.defaultValue;
  const offered = [...field.options].findIndex((option) => option.defaultSelected);
  return field.selectedIndex !== Math.max(offered, 0);
}

function showDefault(field) {
  if (isTick(field)) field.checked = field.defaultChecked;
  else if (!field.matches("select")) field.value = field.defaultValue;
  else for (const option of field.options) option.selected = option.defaultSelected;
}

// Call it before a redraw, and what it returns afterwards. A browser stops showing the server's
// value in a field that has ever been touched, even once that change is saved.
export function keepEdits(within) {
  const fields = fieldsOf(within);
  // Radio buttons are one field between them.
  const edited = fields.filter(isChanged);
  const isEdited = (field) =>
    edited.some((other) => other === field || (field.type === "radio" && other.name === field.name));
  const untouched = fields.filter((field) => !isEdited(field));
  return () => untouched.filter((field) => field.isConnected && isChanged(field)).forEach(showDefault);
}

document.addEventListener("tapping", ({ detail: { tap, form } }) => {
  if (!form.matches("[data-edits]")) return;
  const names = new Set(fieldsOf(form).filter(isChanged).map(({ name }) => name));
  // The blank says that there is a list, even when it is empty.
  for (const name of ["", ...names]) tap.fields.push(["changed", name]);
});

// What was saved is no longer a change.
document.addEventListener("answered", ({ detail: { tap, form, isDone } }) => {
  if (!isDone || !form?.matches("[data-edits]")) return;
  const saved = new URLSearchParams(tap.fields);
  for (const field of fieldsOf(form).filter(({ name }) => saved.getAll("changed").includes(name))) {
    const values = saved.getAll(field.name);
    if (isTick(field)) field.defaultChecked = values.includes(field.value);
    else if (!field.matches("select")) field.defaultValue = values[0];
    else for (const option of field.options) option.defaultSelected = values.includes(option.value);
  }
});

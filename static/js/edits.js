// A form with data-edits saves only the fields that this person has changed.
import { fieldsOf, isChanged, isTick } from "./fields.js";

document.addEventListener("tapping", ({ detail: { tap, form } }) => {
  if (!form.matches("[data-edits]")) return;
  const names = new Set(fieldsOf(form).filter(isChanged).map(({ name }) => name));
  for (const name of names) tap.fields.push(["changed", name]);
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

// A form's fields, and whether each still shows what the server gave it.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @param {ParentNode} within
 * @returns {Field[]}
 */
export function fieldsOf(within) {
  return /** @type {Field[]} */ ([...within.querySelectorAll("input:not([type=hidden]), select, textarea")]);
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
export function isTick(field) {
  return field.type === "checkbox" || field.type === "radio";
}

/** @param {HTMLSelectElement} select */
function defaultIndex(select) {
  const offered = [...select.options].findIndex((option) => option.defaultSelected);
  return Math.min(Math.max(offered, 0), select.options.length - 1);
}

/** @param {Field} field */
export function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (field instanceof HTMLSelectElement) return field.selectedIndex !== defaultIndex(field);
  return field.value !== field.defaultValue;
}

/** @param {Field} field */
export function showDefault(field) {
  if (isTick(field)) field.checked = field.defaultChecked;
  else if (field instanceof HTMLSelectElement) field.selectedIndex = defaultIndex(field);
  else field.value = field.defaultValue;
}

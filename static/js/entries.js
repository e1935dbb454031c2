// Whatever a person has chosen, ticked or typed keeps its value through any redraw.
//
// It is noted beforehand and put back afterwards, by its form, its name and its value. So it does
// not matter which elements the redraw has reused. Every other field follows the server.
import { fieldsOf, isChanged, isTick, showDefault } from "./fields.js";
import { placeErrors } from "./notices.js";

/** @typedef {import("./fields.js").Field} Field */
/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} type
 * @property {string} value
 * @property {boolean} isOn False for a box that was unticked, and a list with nothing chosen.
 * @property {string} words What the person read, if it was a choice.
 */

// Choosing what was already offered is a choice too, and must not follow a new default.
/** @type {WeakSet<Field>} */
const touched = new WeakSet();

// A form that saves only what was changed has no use for that.
/** @param {Field} field */
const isEntered = (field) => isChanged(field) || (touched.has(field) && !field.closest("[data-edits]"));

/** @param {HTMLFormElement} form */
function address(form) {
  // One pass's form is not the next one's, and the two say so by their ids, or their parents'.
  const ids = [];
  for (let each = /** @type {Element | null} */ (form); each; each = each.parentElement) {
    ids.push(each.getAttribute("id"));
  }
  return JSON.stringify([form.getAttribute("hx-post"), ...ids.filter(Boolean)]);
}

/** @param {HTMLFormElement} form */
function hiddenValues(form) {
  const hidden = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input[type=hidden]")]);
  return JSON.stringify(hidden.map(({ name, value }) => [name, value]));
}

/**
 * @param {Field} field
 * @returns {Entry}
 */
function entryOf(field) {
  const { name, type, value } = field;
  const chosen = field instanceof HTMLSelectElement ? field.selectedOptions[0] : field.labels?.[0];
  const isOn = isTick(field) ? field.checked : !(field instanceof HTMLSelectElement) || Boolean(chosen);
  return { name, type, value, isOn, words: chosen?.textContent?.trim().replace(/\s+/g, " ") ?? "" };
}

/** @param {HTMLFormElement} form */
function entriesOf(form) {
  const entered = fieldsOf(form).filter((field) => field.name && field.type !== "file" && isEntered(field));
  // Radio buttons are one field between them.
  const speaksForItsGroup = (/** @type {Field} */ field) =>
    field.type !== "radio" || field.matches(":checked") || !form.querySelector(`[name="${CSS.escape(field.name)}"]:checked`);
  return entered.filter(speaksForItsGroup).map(entryOf);
}

/**
 * @param {Field[]} fields Those that now have the entry's name.
 * @param {Entry} entry
 * @returns {Field[]} The fields that it has set.
 */
function putBack(fields, { type, value, isOn }) {
  const ours = type === "checkbox" ? fields.filter((field) => field.value === value) : fields;
  for (const field of ours) {
    if (isTick(field)) field.checked = isOn && field.value === value && !field.disabled;
    else if (field instanceof HTMLSelectElement) {
      field.selectedIndex = [...field.options].findIndex((option) => isOn && option.value === value && !option.disabled);
    }
    // Setting it again would move the cursor.
    else if (field.value !== value) field.value = value;
    touched.add(field);
  }
  return ours;
}

/**
 * @param {HTMLFormElement} form
 * @param {Entry} entry
 */
function sayThatItHasGone(form, { name, words }) {
  const sentence = Object.assign(document.createElement("p"), {
    className: "error",
    textContent: `“${words}” can no longer be chosen. Choose again.`,
  });
  sentence.setAttribute("role", "alert");
  Object.assign(sentence.dataset, { field: name, local: "yes", gone: "yes" });
  form.prepend(...placeErrors(form, [sentence]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Entry[]} entries
 */
function restore(form, entries) {
  const fields = fieldsOf(form).filter((field) => field.name && field.type !== "file");
  const others = new Set(fields);
  for (const entry of entries) {
    const set = putBack(fields.filter(({ name }) => name === entry.name), entry);
    for (const field of set) others.delete(field);
    const isChoice = ["select-one", "checkbox", "radio"].includes(entry.type);
    if (isChoice && entry.isOn && !set.some((field) => entryOf(field).isOn)) sayThatItHasGone(form, entry);
  }
  // A browser stops showing the server's value in a field that has ever been set.
  for (const field of others) {
    touched.delete(field);
    if (isChanged(field)) showDefault(field);
  }
}

/**
 * Call it before a redraw, and what it returns afterwards.
 * @param {Element} within
 */
export function keepEntries(within) {
  const describe = () =>
    [...within.querySelectorAll("form")].map((form) => ({ form, at: address(form), hidden: hiddenValues(form) }));
  const before = describe().map((was) => ({ ...was, entries: entriesOf(was.form) }));
  return () => {
    const after = describe();
    for (const { form, at, hidden } of after) {
      const [were, are] = [before, after].map((forms) => forms.filter((other) => other.at === at).length);
      // Several forms that post to one address are told apart by what they hide.
      const was = before.find((other) => other.at === at && (other.hidden === hidden || (were === 1 && are === 1)));
      restore(form, was?.entries ?? []);
    }
  };
}

/** @param {HTMLFormElement} form */
function startAfresh(form) {
  for (const field of fieldsOf(form)) touched.delete(field);
}

document.addEventListener("change", (event) => {
  const field = /** @type {Field} */ (event.target);
  touched.add(field);
  field.form?.querySelector(`[data-gone][data-field="${CSS.escape(field.name)}"]`)?.remove();
  field.removeAttribute("aria-invalid");
});
document.addEventListener("reset", ({ target }) => startAfresh(/** @type {HTMLFormElement} */ (target)));
document.addEventListener("answered", (event) => {
  const { form, isDone } = /** @type {CustomEvent} */ (event).detail;
  if (form && isDone) startAfresh(form);
});

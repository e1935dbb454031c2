// A phone's papers and orders: a tap on the map fills in the form's list of regions.
import { showChoice } from "./map.js";
import { maps, neighboursOf } from "./parts.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-on-the-map]"));
/** @type {HTMLSelectElement} */
const target = form.region ?? form.destination;
/** @type {HTMLSelectElement | undefined} */
const base = form.base;
const [blank, ...regions] = [...target.options];

/**
 * @param {string} label
 * @param {HTMLOptionElement[]} options
 */
function group(label, options) {
  const made = Object.assign(document.createElement("optgroup"), { label });
  made.append(...options);
  return made;
}

/** @param {string[]} near */
function listFirst(near) {
  const chosen = target.value;
  const borders = regions.filter(({ value }) => near.includes(value));
  const others = regions.filter(({ value }) => !near.includes(value));
  const listed = near.length ? [group("Bordering the base", borders), group("Further off", others)] : regions;
  target.replaceChildren(blank, ...listed);
  target.value = chosen;
}

function showForm() {
  const [map] = maps();
  if (!map) return;
  // A venue is listed twice, once with its joust.
  const [to, from] = [target.value.split("+")[0], base?.value ?? ""];
  showChoice(map, { picked: [to, from].filter(Boolean), base: from, told: to });
  const hasBorders = Boolean(map.querySelector(".roads"));
  const isTooFar = hasBorders && to && from && !neighboursOf(map, from).includes(to);
  document.getElementById("too-far")?.toggleAttribute("hidden", !isTooFar);
}

function followBase() {
  if (base && maps().length) listFirst(neighboursOf(maps()[0], base.value));
}

form.addEventListener("region-tapped", (event) => {
  const list = base && form.tapping.value === "base" ? base : target;
  list.value = /** @type {CustomEvent<string>} */ (event).detail;
  if (list === base) form.tapping.value = "target";
  list.dispatchEvent(new Event("change", { bubbles: true }));
});

form.addEventListener("change", (event) => {
  if (event.target === base) followBase();
  showForm();
});

followBase();
showForm();

// The Table by keyboard. A digit fills the next [data-slot]; a letter presses its [data-key].
// At a tilt, digits go to the roll whenever one is due.
// Keys typed while an answer is awaited are kept, and played against the state that it brings.
import { move } from "./motion.js";

const table = document.querySelector("[data-table]");
const MIRRORED = { a: "l", l: "a" };
const PART_OF_A_ROLL = /^([\d ,.=]|enter|backspace)$/i;

let waiting = 0;
let typedAhead = [];

const slots = () => [...table.querySelectorAll("[data-slot]")];
const isFilled = (slot) => slot.querySelector(":checked, [data-done]");
const nextSlot = () => slots().find((slot) => !isFilled(slot));
const figureIn = (slot) => slot?.querySelector("input[type=number]");
const rollBox = () => table.querySelector("[name=roll]");

function press(key) {
  if (rollBox() && PART_OF_A_ROLL.test(key)) typeRoll(rollBox(), key);
  else if (/^\d$/.test(key)) fill(nextSlot(), key);
  else if (key === "enter") commit(figureIn(nextSlot()));
  else if (key === "backspace") erase();
  else {
    const name = (table.classList.contains("swapped") && MIRRORED[key]) || key;
    table.querySelector(`[data-key="${CSS.escape(name)}"]`)?.click();
  }
  prompt();
}

function typeRoll(box, key) {
  box.focus();
  if (key === "backspace") box.value = box.value.slice(0, -1);
  else if (key !== "enter") box.value += key;
  else if (box.value) box.form.querySelector("button").click();
}

function fill(slot, digit) {
  if (!slot) return;
  slot.closest("details")?.setAttribute("open", "");
  const figure = figureIn(slot);
  if (figure) {
    figure.value += digit;
    // With no room for another digit, there is no need to wait for Enter.
    if (figure.value === "0" || figure.value * 10 > Number(figure.max)) commit(figure);
    return;
  }
  const choice = slot.querySelector(`[value="${digit}"], [data-digit="${digit}"]`);
  if (choice) return choice.click();
  // Whatever was typed after a slip would land in the wrong slots.
  typedAhead = [];
  move(slot, { translate: ["-6px", "6px", "0"] }, 150);
}

function commit(figure) {
  if (!figure?.value) return;
  figure.dataset.done = "yes";
  figure.blur();
  sendIfComplete(figure.form);
}

function erase() {
  const begun = slots().findLast((slot) => isFilled(slot) || figureIn(slot)?.value);
  for (const input of begun?.querySelectorAll("input") ?? []) {
    if (input.type === "number") input.value = "";
    input.checked = false;
    delete input.dataset.done;
  }
}

function sendIfComplete(form) {
  if ([...form.querySelectorAll("[data-slot]")].every(isFilled)) htmx.trigger(form, "submit");
}

function prompt() {
  const next = nextSlot();
  for (const slot of slots()) slot.classList.toggle("next", slot === next);
}

function focusFigure() {
  const input = table.querySelector("[data-focus], [name=roll]");
  const isIdle = document.activeElement.matches("body, [tabindex='-1']");
  if (input && isIdle && matchMedia("(pointer: fine)").matches) {
    input.focus();
    input.select();
  }
}

function isOurs({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return false;
  if (target.matches("input[type=text]:not([name=roll]), textarea, select")) return false;
  if (/^[a-z]$/i.test(key)) return true;
  if (waiting && table.querySelector(".at-the-tilt")) return PART_OF_A_ROLL.test(key);
  if (target === rollBox()) return false;
  const inFigure = target.matches("input[type=number]") && !waiting;
  if (key === "Enter") return waiting || figureIn(nextSlot())?.value;
  return /^(\d|Backspace)$/.test(key) && !inFigure;
}

function swapSides(isSwapped) {
  table.classList.toggle("swapped", isSwapped);
  sessionStorage.setItem(location.pathname, isSwapped ? "swapped" : "");
}

if (table) {
  document.addEventListener("keydown", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (waiting) typedAhead.push(event.key.toLowerCase());
    else press(event.key.toLowerCase());
  });
  document.addEventListener("sending", () => waiting++);
  document.addEventListener("answered", ({ detail: { isDone } }) => {
    waiting--;
    if (!isDone) typedAhead = [];
    while (!waiting && typedAhead.length) press(typedAhead.shift());
  });
  table.addEventListener("change", ({ target }) => {
    if (target.matches("[data-slot] [type=radio]")) sendIfComplete(target.form);
    prompt();
  });
  table.addEventListener("click", ({ target }) => {
    if (target.closest("[data-swap]")) swapSides(!table.classList.contains("swapped"));
  });
  table.addEventListener("redrawn", prompt);
  table.addEventListener("redrawn", focusFigure);
  swapSides(Boolean(sessionStorage.getItem(location.pathname)));
  prompt();
  focusFigure();
}

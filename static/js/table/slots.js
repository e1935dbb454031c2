// The rows that digits fill in turn: each rider's count and face, what each cup shows, a manoeuvre.
import { table } from "../board/pane.js";
import { nudge } from "../motion.js";
import { areRidersTyping, takesDigits } from "./whose-digits.js";

const slots = () =>
  [...table.querySelectorAll("form:not([aria-busy]) [data-slot]")].filter((slot) => takesDigits(slot.closest("form")));
const isFilled = (slot) => slot.querySelector(":checked, [data-done]");
export const nextSlot = () => slots().find((slot) => !isFilled(slot));
export const figureIn = (slot) => slot?.querySelector("input[type=number]");

// False if that digit does not fit there.
export function fill(digit) {
  const slot = nextSlot();
  if (!slot) return true;
  slot.closest("details")?.setAttribute("open", "");
  const figure = figureIn(slot);
  if (figure) {
    figure.value += digit;
    // With no room for another digit, there is no need to wait for Enter.
    if (figure.value === "0" || figure.value * 10 > Number(figure.max)) commit();
    return true;
  }
  const choice = slot.querySelector(`[value="${digit}"], [data-digit="${digit}"]`);
  if (choice) choice.click();
  else nudge(slot);
  return Boolean(choice);
}

export function commit() {
  const figure = figureIn(nextSlot());
  if (!figure?.value) return;
  figure.dataset.done = "yes";
  figure.blur();
  sendIfComplete(figure.form);
}

export function erase() {
  const begun = slots().findLast((slot) => isFilled(slot) || figureIn(slot)?.value);
  if (begun) empty(begun);
}

export function markNext() {
  const next = nextSlot();
  // Control has chosen this rider, and must see the row that a digit would fill.
  if (areRidersTyping()) next?.closest("details")?.setAttribute("open", "");
  for (const slot of table.querySelectorAll("[data-slot]")) slot.classList.toggle("next", slot === next);
}

function empty(within) {
  for (const input of within.querySelectorAll("input:not([type=hidden])")) {
    if (input.type === "number") input.value = "";
    input.checked = false;
    delete input.dataset.done;
  }
}

function sendIfComplete(form) {
  if ([...form.querySelectorAll("[data-slot]")].every(isFilled)) htmx.trigger(form, "submit");
}

table.addEventListener("change", ({ target }) => {
  if (target.matches("[data-slot] [type=radio]")) sendIfComplete(target.form);
  markNext();
});

// Left lit, they would be sent again with whichever one was mended first.
document.addEventListener("answered", ({ detail: { form, isDone } }) => {
  if (!isDone) form?.querySelectorAll("[data-slot]").forEach(empty);
  markNext();
});

for (const name of ["ready", "outbox", "redrawn", "click"]) document.addEventListener(name, markNext);

// A rider may seal by phone just as Control types their claim or manoeuvre. Those digits would land
// on the other rider, or on what the cups show. So digits stop until Control has looked up.
import { nudge } from "../motion.js";
import { table } from "./cups.js";
import { nextSlot } from "./slots.js";

const notice = () => table.querySelector("[data-phone-seal]");

let acknowledged = notice()?.dataset.phoneSeal;
// The form that digits were going to, which they may still finish.
let typingIn = null;

export function isPaused() {
  const isNews = Boolean(notice()) && notice().dataset.phoneSeal !== acknowledged;
  return isNews && Boolean(nextSlot()) && nextSlot().closest("form") !== typingIn;
}

export function pointAtPause() {
  nudge(notice());
}

export function resume() {
  acknowledged = notice()?.dataset.phoneSeal ?? acknowledged;
  show();
}

function show() {
  if (!notice() || notice().dataset.phoneSeal === acknowledged) typingIn = nextSlot()?.closest("form");
  table.classList.toggle("paused", isPaused());
}

table.addEventListener("pointerdown", resume);
for (const name of ["ready", "outbox", "redrawn"]) document.addEventListener(name, show);

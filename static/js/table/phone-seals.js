// A rider may seal by phone just as Control types their claim or manoeuvre. Those digits would land
// on the other rider, or on what the cups show. So digits stop until Control has looked up.
import { table } from "../board/pane.js";
import { nudge } from "../motion.js";
import { nextSlot } from "./slots.js";

const notice = () => table.querySelector("[data-phone-seal]");

const acknowledged = new Set([notice()?.dataset.phoneSeal]);
const isNews = () => Boolean(notice()) && !acknowledged.has(notice().dataset.phoneSeal);
// The form that digits were going to, which they may still finish.
let typingIn = null;

export function isPaused() {
  return isNews() && Boolean(nextSlot()) && nextSlot().closest("form") !== typingIn;
}

export function pointAtPause() {
  nudge(notice());
}

export function resume() {
  acknowledged.add(notice()?.dataset.phoneSeal);
  show();
}

function show() {
  if (!isNews()) typingIn = nextSlot()?.closest("form");
  table.classList.toggle("paused", isPaused());
}

// Coming from another bout, Control has typed nothing here yet.
table.addEventListener("loaded", () => {
  typingIn = null;
  show();
});
table.addEventListener("pointerdown", resume);
for (const name of ["ready", "outbox", "redrawn"]) document.addEventListener(name, show);

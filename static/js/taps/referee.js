// While another device is recording this bout or battle, this one only watches, until it takes over.
import { nudge } from "../motion.js";
import { DEVICE, taps, waiting } from "./outbox.js";

const banner = () => document.querySelector("[data-referee]");
const tableId = () => banner().closest("[data-panel]").dataset.panel;

export function isWatching() {
  if (!banner()?.dataset.referee || banner().dataset.referee === DEVICE) return false;
  return !waiting().some((tap) => tap.table === tableId() && tap.takesOver);
}

// True if it had to: nothing else may then be done.
export function pointAtTakeOver() {
  // A referee who has not yet looked up loses nothing: their taps join those that are held.
  if (!isWatching() || taps().some((tap) => tap.table === tableId() && tap.held)) return false;
  nudge(banner());
  return true;
}

document.addEventListener("tapping", (event) => {
  const { tap, form } = event.detail;
  if (form.closest("[data-referee]")) tap.takesOver = tap.isAside = true;
  else if (tap.table && pointAtTakeOver()) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
});

for (const name of ["ready", "outbox", "redrawn"]) {
  document.addEventListener(name, () => document.body.classList.toggle("watching", isWatching()));
}

// What this device remembers of its Table: which rider stands where, and whether the keys are on.
import { main, table } from "../board/pane.js";

const KEYS_OFF = "tiltyard-keys-off";

export const isSwapped = () => Boolean(sessionStorage.getItem(location.pathname));
export const areKeysOn = () => !localStorage.getItem(KEYS_OFF);

function show() {
  table.classList.toggle("swapped", isSwapped());
  main.classList.toggle("keys-off", !areKeysOn());
}

table.addEventListener("chosen", show);
main.addEventListener("click", ({ target }) => {
  if (target.closest("[data-swap]")) sessionStorage.setItem(location.pathname, isSwapped() ? "" : "swapped");
  if (target.closest("[data-keys]")) localStorage.setItem(KEYS_OFF, areKeysOn() ? "yes" : "");
  show();
});
show();

// The Table's two switches: which rider stands where, and whether the keys are on.
import { main, table } from "../board/pane.js";
import { areKeysOn, switchKeys } from "../shortcuts.js";
import { forThisTab } from "../stores.js";

export const isSwapped = () => Boolean(forThisTab.get(location.pathname));

function show() {
  table.classList.toggle("swapped", isSwapped());
  main.classList.toggle("keys-off", !areKeysOn());
}

table.addEventListener("chosen", show);
main.addEventListener("click", ({ target }) => {
  if (target.closest("[data-swap]")) forThisTab.set(location.pathname, isSwapped() ? "" : "swapped");
  if (target.closest("[data-keys]")) switchKeys();
  show();
});
show();

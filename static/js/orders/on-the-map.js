// On Control's map, the neighbours of the order's base stand out.
import { showChoice } from "../map/map.js";
import { maps } from "../map/parts.js";

function showOrder() {
  const form = /** @type {HTMLFormElement} */ (document.getElementById("order"));
  const entered = new FormData(form.offsetParent ? form : undefined);
  const [target, base] = ["region", "base"].map((name) => String(entered.get(name) ?? ""));
  for (const map of maps()) showChoice(map, { picked: [target, base].filter(Boolean), base });
}

// Once the slip has settled, since picking a player changes several fields, and a reset comes first.
let isDue = false;
function showOrderSoon() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    showOrder();
  });
}

for (const name of ["change", "reset"]) document.getElementById("order")?.closest("[data-panel]")?.addEventListener(name, showOrderSoon);
document.querySelector(".slip-tabs")?.addEventListener("click", showOrderSoon);

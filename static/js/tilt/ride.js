// A quick tilt's page, which notes in the browser how far it has come.
import { recent, remember } from "./recent.js";

const link = document.getElementById("carry-on");
const { id, riders, stage } = link.dataset;
const steps = Number(link.dataset.steps);

// Going Back, or opening an older link, must not lose the way to the later steps.
const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const isStep = document.referrer.startsWith(location.origin + location.pathname);
const known = recent().find((tilt) => tilt.id === id);
if (!known || (isNewVisit && (isStep || steps > known.steps))) {
  remember({ id, riders, stage, steps, address: link.getAttribute("href"), at: Date.now() });
}

// What is being mended is usually typed afresh.
const mended = document.querySelector("#mending [name=roll]");

function selectMended() {
  mended?.focus();
  mended?.select();
}

document.addEventListener("ready", selectMended);
// The browser may follow the address to #mending after that, and takes the focus with it.
document.getElementById("mending")?.addEventListener("focus", selectMended);

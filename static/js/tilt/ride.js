// A quick tilt's page, which notes in the browser how far it has come.
import { remember } from "./recent.js";

const link = document.getElementById("carry-on");
const { id, riders, stage } = link.dataset;
remember({ id, riders, stage, address: link.getAttribute("href"), at: Date.now() });

// What is being mended is usually typed afresh.
const mended = document.querySelector("#mending [name=roll]");

function selectMended() {
  mended?.focus();
  mended?.select();
}

document.addEventListener("ready", selectMended);
// The browser may follow the address to #mending after that, and takes the focus with it.
document.getElementById("mending")?.addEventListener("focus", selectMended);

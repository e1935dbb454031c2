// The Board: its rows, what needs Control, and the Table beside them.
import "../pickers.js";
import "../table/keys.js";
import "./needs.js";
import { main, panelId, table } from "./pane.js";
import "./steady.js";

// The victor who stays on, until the pick of riders has come to tick them in.
let stayingOn = null;

function markChosen() {
  for (const link of main.querySelectorAll("[data-bout], a.line")) {
    link.setAttribute("aria-current", link.pathname === location.pathname);
  }
}

function readyThePick() {
  if (panelId() !== "riders-0" || !table.querySelector("form")) return;
  const victor = stayingOn && table.querySelector(`[name=challenger][data-subject="${stayingOn}"]`);
  stayingOn = null;
  if (victor) {
    victor.checked = true;
    victor.scrollIntoView({ block: "nearest" });
  }
  // A phone's keyboard would cover the names.
  if (matchMedia("(pointer: fine)").matches) table.querySelector(victor ? "#find-challenged" : "#find-challenger").focus();
}

// After pane.js has followed the link.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.pathname.endsWith("/table") && event.defaultPrevented) {
    stayingOn = link.dataset.staysOn;
    readyThePick();
  }
});

for (const name of ["ready", "redrawn"]) document.addEventListener(name, markChosen);
for (const name of ["ready", "loaded"]) document.addEventListener(name, readyThePick, { capture: true });

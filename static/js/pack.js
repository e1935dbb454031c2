// The Print page: what is chosen is what prints, and the server hears when cards are printed.
import { fieldsOf, isChanged } from "./fields.js";

/** @param {string} id */
const formCalled = (id) => /** @type {HTMLFormElement | null} */ (document.getElementById(id));

function printThePack() {
  if (document.querySelector(".pack-part")) print();
}

// If the choice has changed, the button fetches that pack instead, at an address ending in #print.
document.addEventListener("click", (event) => {
  const button = /** @type {HTMLButtonElement} */ (event.target);
  if (button.id !== "print-the-pack" || !button.form || fieldsOf(button.form).some(isChanged)) return;
  event.preventDefault();
  printThePack();
});

document.addEventListener("ready", () => {
  if (location.hash !== "#print") return;
  // Or a reload would print it again.
  history.replaceState(null, "", location.pathname + location.search);
  setTimeout(printThePack);
});

// However printing begins, the browser's menu included. It waits, because Chromium runs no submit
// listener inside print(), and would leave the page instead.
addEventListener("beforeprint", () => {
  setTimeout(() => formCalled("note-printing")?.requestSubmit());
});

// A row slides from its old place to its new one, and glows if its standing has changed.
import { move } from "../motion.js";

const panel = document.querySelector("[data-panel=leaders-0]");

function read() {
  const rows = [...panel.querySelectorAll("tbody tr")].map((row) => [
    row.closest("section").id + row.cells[1].textContent,
    { row, top: row.offsetTop, standing: row.lastElementChild.textContent },
  ]);
  return new Map(rows);
}

let last = read();

panel.addEventListener("redrawn", () => {
  const now = read();
  for (const [name, { row, top, standing }] of now) {
    const was = last.get(name);
    if (was && was.top !== top) move(row, { translate: [`0 ${was.top - top}px`, "0 0"] }, 900);
    if (was?.standing !== standing) move(row, { backgroundColor: ["var(--wash)", "transparent"] }, 4000);
  }
  last = now;
});
addEventListener("resize", () => (last = read()));

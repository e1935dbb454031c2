// A row slides from its old place to its new one, and glows if its standing has changed.
import { move } from "../motion.js";

const stage = document.querySelector(".stage");

function read() {
  const rows = [...stage.querySelectorAll(".ladder li")].map((row) => [
    row.id,
    {
      row,
      position: [...row.parentElement.children].indexOf(row),
      standing: row.querySelector(".standing").textContent,
    },
  ]);
  return new Map(rows);
}

function slide(row, fromPosition) {
  const from = row.parentElement.children[fromPosition];
  if (!from) return;
  const offset = `${from.offsetLeft - row.offsetLeft}px ${from.offsetTop - row.offsetTop}px`;
  move(row, { translate: [offset, "0 0"] }, 900);
}

let last = read();

stage.addEventListener("fitted", () => {
  const now = read();
  for (const [id, { row, position, standing }] of now) {
    const was = last.get(id);
    if (was && was.position !== position) slide(row, was.position);
    if (was?.standing !== standing) move(row, { backgroundColor: ["var(--wash)", "transparent"] }, 4000);
  }
  last = now;
});

// Each card that needs Control keeps its place until it is dealt with, whatever comes and goes.
import { main } from "./pane.js";

const places = new Map();

function arrange() {
  const strip = main.querySelector("[data-needs]");
  const cards = [...strip.querySelectorAll(".need")];
  const room = Number(getComputedStyle(strip).getPropertyValue("--places"));
  for (const [id, place] of places) {
    if (place > room || !cards.some((card) => card.id === id)) places.delete(id);
  }
  const free = Array.from({ length: room }, (_, n) => n + 1).filter((place) => ![...places.values()].includes(place));
  for (const card of cards) {
    if (!places.has(card.id) && free.length) places.set(card.id, free.shift());
    card.hidden = !places.has(card.id);
    card.style.gridColumn = places.get(card.id) ?? "";
  }
  main.querySelector("[data-needs-count]").textContent = cards.length || "";
}

for (const name of ["ready", "redrawn"]) document.addEventListener(name, arrange);
addEventListener("resize", arrange);

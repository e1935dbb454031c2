// Each card that needs Control keeps its place while others come and go.
import { main } from "./pane.js";

const places = new Map();
let showsAll = false;

// A card that can wait for minutes must not keep a more pressing one out of sight.
function makeWayFor(card, cards) {
  const givesWay = (other) => other.matches("[data-gives-way]") && !other.querySelector("[open]");
  const lessPressing = cards.slice(cards.indexOf(card) + 1);
  const leaving = lessPressing.findLast((other) => places.has(other.id) && givesWay(other));
  const place = leaving && places.get(leaving.id);
  if (leaving) places.delete(leaving.id);
  return place;
}

function arrange() {
  const strip = main.querySelector("[data-needs]");
  // A referee at a battle has none.
  if (!strip) return;
  const cards = [...strip.querySelectorAll(".need")];
  const room = Number(getComputedStyle(strip).getPropertyValue("--places"));
  for (const [id, place] of places) {
    if (place > room || !cards.some((card) => card.id === id)) places.delete(id);
  }
  const free = Array.from({ length: room }, (_, n) => n + 1).filter((place) => ![...places.values()].includes(place));
  for (const card of cards.filter(({ id }) => !places.has(id))) {
    const place = free.shift() ?? makeWayFor(card, cards);
    if (place) places.set(card.id, place);
  }
  const beyond = cards.length - places.size;
  showsAll &&= beyond > 0;
  for (const card of cards) {
    card.hidden = !places.has(card.id) && !showsAll;
    card.style.gridColumn = places.get(card.id) ?? "";
    card.style.gridRow = places.has(card.id) ? 1 : "";
  }
  const more = main.querySelector("[data-more-needs]");
  more.hidden = !beyond;
  more.textContent = showsAll ? "Fewer" : `+${beyond}`;
  more.setAttribute("aria-label", showsAll ? "Show fewer" : `Show ${beyond} more`);
  main.querySelector("[data-needs-count]").textContent = cards.length || "";
}

main.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-more-needs]")) return;
  showsAll = !showsAll;
  arrange();
});
for (const name of ["ready", "redrawn"]) document.addEventListener(name, arrange);
addEventListener("resize", arrange);

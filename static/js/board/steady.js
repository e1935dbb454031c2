// Riders change the Board at any moment. A tap that was aimed at one button must not land on
// another that has just taken its place.
import { nudge } from "../motion.js";
import { main, table } from "./pane.js";

const REACTION_MS = 500;

// Where each button was, just before each of the latest redraws.
let sights = [];

const meaning = (button) => `${button.form.getAttribute("hx-post")} ${button.value}`;
const covers = ({ left, right, top, bottom }, x, y) => left <= x && x < right && top <= y && y < bottom;
const isRecent = ({ at }) => performance.now() - at < REACTION_MS;

main.addEventListener("redrawing", ({ target }) => {
  if (table.contains(target)) return;
  const buttons = [...target.querySelectorAll("form button")];
  const places = buttons.map((button) => ({ meant: meaning(button), box: button.getBoundingClientRect() }));
  sights = [...sights.filter(isRecent), { at: performance.now(), places }];
});

main.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("form button");
    // A key has no aim.
    if (!button || !event.detail) return;
    const there = sights.filter(isRecent).flatMap(({ places }) => places);
    if (there.some(({ meant, box }) => covers(box, event.clientX, event.clientY) && meant !== meaning(button))) {
      event.preventDefault();
      event.stopPropagation();
      nudge(button);
    }
  },
  { capture: true },
);

// A phone marks its news until that has been seen, and buzzes when its player is wanted.
import { lasting } from "./stores.js";

const SEEN = `seen:${document.body.dataset.actor}`;
const REMEMBERED = 60;
const BUZZ_MS = [200, 100, 200];

const news = () => [...document.querySelectorAll("[data-news]")];
const seen = () => JSON.parse(lasting.get(SEEN) ?? "[]");
const calls = () => [...document.querySelectorAll("[data-buzz]")].map((call) => call.textContent);

function mark() {
  const known = seen();
  for (const item of news()) item.classList.toggle("new", !known.includes(item.id));
}

// A phone may lie awake on a table, so only a touch shows that someone has looked.
function haveSeen() {
  const inView = news().filter((item) => item.offsetParent && item.getBoundingClientRect().top < innerHeight);
  const known = new Set([...seen(), ...inView.map((item) => item.id)]);
  lasting.set(SEEN, JSON.stringify([...known].slice(-REMEMBERED)));
  mark();
}

let heard = calls();

function buzz() {
  const now = calls();
  if (now.some((call) => !heard.includes(call))) navigator.vibrate?.(BUZZ_MS);
  heard = now;
}

mark();
document.addEventListener("click", haveSeen);
document.addEventListener("keydown", haveSeen);
document.addEventListener("touchend", haveSeen);
document.addEventListener("redrawn", () => {
  mark();
  buzz();
});

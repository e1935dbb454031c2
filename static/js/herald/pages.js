// Keeps each card fitted, and turns the pages of any that has more than one.
import { move } from "../motion.js";
import { fit } from "./fit.js";

const PAGE_MS = 9000;

const hold = document.getElementById("hold");
const clock = document.querySelector("[data-panel=clock-0]");
const phase = () => clock.querySelector("[data-phase]").dataset.phase;
const isHeld = () => hold.getAttribute("aria-pressed") === "true";

hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !isHeld()));

for (const card of document.querySelectorAll(".card")) {
  const headlines = () => [...card.querySelectorAll("[data-headline]")];
  // A new phase can change what a card shows without changing its size.
  const setting = () => [card.offsetWidth, card.offsetHeight, innerHeight, phase()].join();
  let known = headlines();
  let pages = [];
  let page = 0;
  let timer = null;
  let isStale = false;
  let fittedTo = "";

  function show(wanted) {
    page = wanted < pages.length ? wanted : 0;
    pages.forEach((leaves, nth) => leaves.forEach((leaf) => (leaf.hidden = nth !== page)));
    card.dataset.folio = pages.length > 1 ? `${page + 1} of ${pages.length}` : "";
  }

  function turnTo(wanted) {
    const before = page;
    if (!isHeld()) show(wanted);
    if (page !== before) move(card, { opacity: [0, 1] }, 500);
    clearTimeout(timer);
    timer = setTimeout(() => turnTo(page + 1), PAGE_MS);
  }

  function refit() {
    isStale = false;
    pages = fit(card);
    show(page);
    fittedTo = setting();
    // News does not wait for its page to come round.
    const news = headlines().find((headline) => !known.includes(headline));
    const itsPage = pages.findIndex((leaves) => leaves.includes(news?.closest("[data-leaf]")));
    known = headlines();
    if (itsPage >= 0) turnTo(itsPage);
    card.dispatchEvent(new CustomEvent("fitted", { bubbles: true }));
  }

  // Once for all the panels of one push.
  function refitSoon() {
    if (!isStale) queueMicrotask(refit);
    isStale = true;
  }

  function refitIfMoved() {
    if (setting() !== fittedTo) refitSoon();
  }

  card.addEventListener("redrawn", refitSoon);
  clock.addEventListener("redrawn", () => queueMicrotask(refitIfMoved));
  // In the next frame, since fitting can resize a card that is as tall as its words.
  new ResizeObserver(() => requestAnimationFrame(refitIfMoved)).observe(card);
  refit();
  turnTo(0);
}

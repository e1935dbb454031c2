// Every tab of a browser shares one sign-in. A tab that was someone else's covers itself, and asks.
import { fromTemplate } from "./notices.js";
import { forThisTab, lasting } from "./stores.js";

/** @typedef {{actor: string, name: string}} Person */

const { actor, actorName, signIn } = document.body.dataset;
const SIGNED_IN = `tiltyard-signed-in:${signIn}`;

/** @type {(store: typeof lasting) => Person | null} */
const personIn = (store) => JSON.parse(store.get(SIGNED_IN) ?? "null");

// Signing in ends with a redirect. Following a link of ours, or reloading, does not.
function hasJustSignedIn() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.redirectCount > 0;
}

/**
 * @param {Person} was
 * @param {Person} now
 */
function cover(was, now) {
  const sheet = /** @type {HTMLElement} */ (fromTemplate("blank-who-is-there"));
  for (const blank of sheet.querySelectorAll("[data-was]")) blank.textContent = was.name;
  for (const blank of sheet.querySelectorAll("[data-now]")) blank.textContent = now.name;
  sheet.querySelector("button")?.addEventListener("click", () => {
    forThisTab.set(SIGNED_IN, JSON.stringify(now));
    location.reload();
  });
  document.body.append(sheet);
}

function look() {
  const [was, now] = [personIn(forThisTab), personIn(lasting)];
  document.getElementById("who-is-there")?.remove();
  if (!was || !now) return;
  if (was.actor !== now.actor) cover(was, now);
  // This tab's own person is back, but the page beneath the cover is the other's.
  else if (now.actor !== actor) location.reload();
}

if (actor) {
  const whosePage = JSON.stringify({ actor, name: actorName });
  lasting.set(SIGNED_IN, whosePage);
  if (!personIn(forThisTab) || hasJustSignedIn()) forThisTab.set(SIGNED_IN, whosePage);
  look();
  addEventListener("storage", ({ key }) => key === SIGNED_IN && look());
  // A phone freezes the tabs that are out of sight, and they hear nothing meanwhile.
  document.addEventListener("visibilitychange", look);
  // The Board's keys would otherwise go on working beneath the cover.
  addEventListener("keydown", (event) => document.getElementById("who-is-there") && event.stopPropagation(), true);
}

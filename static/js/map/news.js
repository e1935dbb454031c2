// Keeps a live map's land current. Its panel lists only this round's changes of hands, which are
// painted on here. After any other change, the land is taken from a fresh copy of the page.
import { watchAgain } from "../live.js";
import { morph } from "../morph.js";
import { fetchThisPage, parse } from "../panels.js";
import { all, partOf } from "./parts.js";

const RETRY_MS = 2000;

let isFetching = false;

/** @param {Element} map */
export function paintNews(map) {
  for (const { dataset } of all(map, "[data-change]")) {
    const [land, arms, row] = /** @type {const} */ (["land", "arms", "row"]).map((part) => partOf(map, part, dataset.change ?? ""));
    if (!arms || !row) continue;
    land?.setAttribute("class", `territory ${dataset.landClasses}`);
    arms.setAttribute("class", dataset.armsClasses ?? "");
    arms.toggleAttribute("data-changed", true);
    arms.firstElementChild?.setAttribute("href", dataset.shield ?? "");
    row.children[1].textContent = dataset.heldBy ?? "";
  }
}

/** @param {Element} map */
function isBehind(map) {
  const news = map.querySelector(".map-news")?.getAttribute("data-version");
  const isUndone = (/** @type {SVGElement} */ arms) => !map.querySelector(`[data-change="${arms.dataset.arms}"]`);
  return map.getAttribute("data-version") !== news || all(map, "[data-changed]").some(isUndone);
}

/** @param {Element} map */
export async function catchUp(map) {
  if (isFetching || !map.isConnected || !isBehind(map)) return;
  isFetching = true;
  try {
    const response = await fetchThisPage();
    const fresh = response.ok && parse(await response.text()).querySelector(".map");
    if (fresh) takeLand(map, fresh);
  } catch {
    // The page already says that it is not current.
  }
  isFetching = false;
  // The page that was fetched can itself have been overtaken.
  if (isBehind(map)) setTimeout(catchUp, RETRY_MS, map);
}

/**
 * @param {Element} map
 * @param {Element} fresh
 */
function takeLand(map, fresh) {
  for (const { name, value } of fresh.attributes) map.setAttribute(name, value);
  if (map.querySelector(".map-ground") && fresh.querySelector(".map-ground")) {
    // Not its panels, which may have been sent something newer.
    for (const part of [".map-ground", ".map-words"]) {
      morph(map.querySelector(part), fresh.querySelector(part));
    }
  } else {
    // The first region has been added, or the last has gone.
    map.replaceChildren(...fresh.childNodes);
    watchAgain();
  }
  map.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

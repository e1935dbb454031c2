// Fits each map to its screen, says what was tapped, and zooms.
import { isTooCrowdedToName, planNames } from "./names.js";
import { catchUp, paintNews } from "./news.js";
import { all, frameOf, isProjected, maps, neighboursOf, partOf, regionAt } from "./parts.js";

const TURN_MS = 7000;
// Zoomed in, regions are this many pixels apart, which leaves room for every name.
const ZOOMED_SPAN = 95;
const LEAST_ZOOM = 1.6;

/**
 * What this screen has made of a map. A redraw wipes all of it from the page.
 * @typedef {object} View
 * @property {boolean} isZoomed
 * @property {string[]} picked
 * @property {string} base The region whose neighbours stand out.
 * @property {string} told The region that is described beneath the map.
 * @property {(nth: number) => void} showNames
 */

/** @type {WeakMap<Element, View>} */
const views = new WeakMap();
const resizes = new ResizeObserver((entries) => {
  // In the next frame, since fitting can resize it again.
  for (const { target } of entries) requestAnimationFrame(() => fit(/** @type {HTMLElement} */ (target.closest(".map"))));
});
let turn = 0;

/** @param {Element} map */
function viewOf(map) {
  if (!views.has(map)) views.set(map, { isZoomed: false, picked: [], base: "", told: "", showNames() {} });
  return /** @type {View} */ (views.get(map));
}

/** @param {HTMLElement | null} map */
function fit(map) {
  if (!map?.querySelector(".map-ground")) return;
  const [view, frame, count] = [viewOf(map), frameOf(map), all(map, "[data-arms]").length];
  const ratio = Number(map.dataset.ratio);
  const zoom = (ZOOMED_SPAN * Math.sqrt(count * ratio)) / map.clientWidth;
  map.style.setProperty("--ratio", String(ratio));
  map.style.setProperty("--zoom", String(view.isZoomed ? Math.max(zoom, LEAST_ZOOM) : 1));
  map.classList.toggle("zoomed", view.isZoomed);
  map.querySelector(".map-zoom")?.setAttribute("aria-pressed", String(view.isZoomed));
  highlight(map, view);
  describe(map, view.told);
  resizes.observe(frame);
  if (!frame.offsetWidth) return;
  const span = Math.sqrt((frame.offsetWidth * frame.offsetHeight) / count);
  map.style.setProperty("--span", `${span}px`);
  // With no room for names, the shields have it all.
  const isCrowded = map.classList.toggle("crowded", isTooCrowdedToName(map, span));
  const scale = Math.min(span / (isCrowded ? 46 : 78), 0.55 + span / 150, 2.4);
  map.style.setProperty("--arms", scale.toFixed(3));
  view.showNames = planNames(map, span, scale);
  view.showNames(turn);
}

/**
 * @param {Element} map
 * @param {View} view
 */
function highlight(map, { picked, base }) {
  for (const part of all(map, ".picked, .near")) part.classList.remove("picked", "near");
  for (const part of /** @type {const} */ (["land", "arms", "label"])) {
    for (const region of picked) partOf(map, part, region)?.classList.add("picked");
    for (const region of neighboursOf(map, base)) partOf(map, part, region)?.classList.add("near");
  }
}

/**
 * @param {Element} map
 * @param {string} region
 */
function describe(map, region) {
  const says = /** @type {HTMLElement | null} */ (map.querySelector(".map-says"));
  if (!says) return;
  const words = document.createElement("p");
  const [name, holder] = [...(partOf(map, "row", region)?.children ?? [])].map((cell) => cell.textContent);
  if (name) {
    const more = all(map, `[data-about="${region}"]`).map((sentence) => sentence.textContent);
    words.append(Object.assign(document.createElement("b"), { textContent: name }), ` is held by ${holder}. ${more.join(" ")}`);
  } else {
    words.append(`${map.querySelector("[data-here]")?.textContent ?? ""} ${says.dataset.hint}`);
  }
  // Or a screen reader would say it again at every redraw.
  if (words.innerHTML !== says.innerHTML) says.replaceChildren(...words.childNodes);
}

/**
 * For a form that the map is used to fill in.
 * @param {HTMLElement} map
 * @param {Partial<Pick<View, "picked" | "base" | "told">>} choice
 */
export function showChoice(map, choice) {
  Object.assign(viewOf(map), choice);
  fit(map);
}

/** @param {HTMLElement} map */
function toggleZoom(map) {
  const view = viewOf(map);
  view.isZoomed = !view.isZoomed;
  fit(map);
  const pane = /** @type {HTMLElement} */ (frameOf(map).parentElement);
  const middle = partOf(map, "arms", view.told) ?? map.querySelector(".pin") ?? frameOf(map);
  const [wanted, shown] = [middle, pane].map((element) => element.getBoundingClientRect());
  pane.scrollBy(wanted.x - shown.x + (wanted.width - shown.width) / 2, wanted.y - shown.y + (wanted.height - shown.height) / 2);
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const map = /** @type {HTMLElement | null} */ (target.closest(".map:not(.fills)"));
  if (map && target.closest(".map-zoom")) toggleZoom(map);
  if (!map || !target.closest(".map-ground")) return;
  const region = regionAt(map, event);
  showChoice(map, { picked: [region], told: region });
  map.dispatchEvent(new CustomEvent("region-tapped", { bubbles: true, detail: region }));
});

document.addEventListener("redrawn", (event) => {
  const redrawn = /** @type {Element} */ (event.target);
  for (const map of /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".map")])) {
    if (!map.contains(redrawn) && !redrawn.contains(map)) continue;
    paintNews(map);
    fit(map);
    catchUp(map);
  }
});

// Paper is another size, and no observer hears of that in time.
matchMedia("print").addEventListener("change", () => maps().forEach(fit));

if (isProjected()) {
  setInterval(() => {
    if (document.querySelector("#hold[aria-pressed=true]")) return;
    turn += 1;
    for (const map of maps()) viewOf(map).showNames(turn);
  }, TURN_MS);
}

maps().forEach(fit);

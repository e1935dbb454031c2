// Finding the parts of a map. A region is known by its id, as a string.

/** @returns {HTMLElement[]} */
export const maps = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".map:has(.map-ground)")]);

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export const all = (within, selector) => /** @type {SVGSVGElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @param {ParentNode} map
 * @param {"land" | "arms" | "label" | "row"} part
 * @param {string} region
 * @returns {SVGSVGElement | null}
 */
export const partOf = (map, part, region) => map.querySelector(`[data-${part}="${CSS.escape(region)}"]`);

// Nobody can tap or zoom the Herald or a slide.
export const isProjected = () => Boolean(document.querySelector(".herald, .projected"));

/** @param {ParentNode} map */
export const frameOf = (map) => /** @type {HTMLElement} */ (map.querySelector(".map-frame"));

/**
 * @param {ParentNode} map
 * @param {string} region
 */
export const neighboursOf = (map, region) => partOf(map, "row", region)?.dataset.borders?.split(" ").filter(Boolean) ?? [];

/**
 * Across and down, in percent.
 * @param {Element} placed
 */
export const positionOf = (placed) => ["x", "y"].map((axis) => parseFloat(placed.getAttribute(axis) ?? "0"));

/**
 * The land or shield that was tapped. On a picture, or at sea, it is the nearest shield.
 * @param {Element} map
 * @param {MouseEvent} event
 */
export function regionAt(map, { target, clientX, clientY }) {
  const hit = /** @type {SVGElement | null} */ (/** @type {Element} */ (target).closest("[data-land], [data-arms]"));
  if (hit) return hit.dataset.land ?? hit.dataset.arms ?? "";
  const { left, top, width, height } = frameOf(map).getBoundingClientRect();
  const distance = (/** @type {Element} */ arms) => {
    const [across, down] = positionOf(arms);
    return Math.hypot(left + (across * width) / 100 - clientX, top + (down * height) / 100 - clientY);
  };
  return all(map, "[data-arms]").reduce((one, other) => (distance(other) < distance(one) ? other : one)).dataset.arms ?? "";
}

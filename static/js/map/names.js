// Puts names where they cover nothing. Type is never shrunk to fit: names that have no room are left
// out, and on a projector they take turns.
import { all, frameOf, isProjected, positionOf } from "./parts.js";

// How far apart regions must be, in ems, for their own names to come before their Houses'.
const ROOMY = 5;
// Any closer, and a name has to cover some shields.
const CROWDED = 3.1;
const MOST_TURNS = 12;
// The Houses that hold the most land are named in every turn.
const LEADERS = 2;

/** @typedef {{x: number, y: number, width: number, height: number}} Box `x` and `y` are its middle. */
/** @typedef {{text: SVGTextElement, x: number, y: number, box: DOMRect, isHouse: boolean, isNews: boolean}} Name */
/** @typedef {Map<Name, Box>} Turn */

/**
 * @param {Box} one
 * @param {Box} other
 */
const overlap = (one, other) =>
  2 * Math.abs(one.x - other.x) < one.width + other.width && 2 * Math.abs(one.y - other.y) < one.height + other.height;

/** @param {Element} map */
const emOf = (map) => parseFloat(getComputedStyle(frameOf(map)).fontSize);

/**
 * @param {Element} map
 * @param {number} span
 */
export const isTooCrowdedToName = (map, span) => span < CROWDED * emOf(map);

/**
 * Measures a map's names, and returns a function that shows the nth turn of them.
 * @param {HTMLElement} map
 * @param {number} span How far apart its regions are, in pixels.
 * @param {number} scale Of its shields.
 */
export function planNames(map, span, scale) {
  const frame = frameOf(map).getBoundingClientRect();
  const em = emOf(map);
  const inPixels = (/** @type {Element} */ placed) => {
    const [across, down] = positionOf(placed);
    return { x: (across * frame.width) / 100, y: (down * frame.height) / 100 };
  };
  const marked = new Set(all(map, "[data-marked]").map(({ dataset }) => dataset.marked));
  const leaders = isProjected() && isTooCrowdedToName(map, span) ? all(map, "[data-power]").slice(0, LEADERS) : [];
  const labels = all(map, "[data-label], [data-homeland]");
  for (const label of labels) label.firstElementChild?.removeAttribute("hidden");
  /** @type {Name[]} */
  const names = labels.map((label) => {
    const text = /** @type {SVGTextElement} */ (label.firstElementChild);
    const leads = leaders.some(({ dataset }) => dataset.power === label.dataset.homeland);
    const isNews = leads || marked.has(label.dataset.label) || label.matches(".picked");
    return { text, ...inPixels(label), box: text.getBBox(), isHouse: !label.dataset.label, isNews };
  });
  const marks = all(map, ".badge, .pin").map((mark) => {
    const { x, y, width, height } = mark.getBoundingClientRect();
    return { x: x + width / 2 - frame.x, y: y + height / 2 - frame.y, width, height };
  });
  const shields = all(map, "[data-arms]").map((arms) => ({ ...inPixels(arms), width: 16 * scale, height: 19 * scale }));
  const [isCrowded, isRoomy] = [isTooCrowdedToName(map, span), span >= ROOMY * em];

  /**
   * In ems. Where names would cover the land, they leave some of it to be seen between them.
   * @param {Name} name
   */
  function marginOf({ isNews, isHouse }) {
    if (isNews || isRoomy) return 0;
    if (isCrowded) return 2.2;
    return isProjected() && !isHouse ? 1.6 : 0;
  }

  /**
   * Beneath its shield if it can be, or else above or beside it. A House's has no shield of its own.
   * @param {Name} name
   * @returns {Box[]}
   */
  function spots({ x, y, box, isHouse }) {
    const [width, height] = [box.width + 0.3 * em, box.height - 0.15 * em];
    const [aside, below] = [10 * scale + width / 2, 11 * scale + height / 2];
    const nudge = Math.min(width, span) / 4;
    const offsets = isHouse
      ? [[0, 0], [0, -em / 2], [0, em / 2], [-nudge, 0], [nudge, 0], [0, -em], [0, em]]
      : [[0, below], [0, -below], [-nudge, below], [nudge, below], [-nudge, -below], [nudge, -below], [-aside, 0], [aside, 0]];
    return offsets.map(([right, down]) => ({
      x: Math.max(width / 2, Math.min(x + right, frame.width - width / 2)),
      y: Math.max(height / 2, Math.min(y + down, frame.height - height / 2)),
      width,
      height,
    }));
  }

  /** @param {Name[]} wanted The most wanted first. */
  function place(wanted) {
    /** @type {Turn} */
    const turn = new Map();
    const taken = [...marks];
    for (const name of new Set(wanted)) {
      const clear = spots(name).filter((spot) => !taken.some((other) => overlap(spot, other)));
      const offShields = clear.find((spot) => !shields.some((shield) => overlap(spot, shield)));
      const mayCover = name.isNews || (name.isHouse && !isRoomy && isProjected());
      const spot = isCrowded ? clear[0] : (offShields ?? (mayCover ? clear[0] : undefined));
      if (!spot) continue;
      turn.set(name, spot);
      const margin = marginOf(name) * em;
      taken.push({ ...spot, width: spot.width + margin, height: spot.height + margin });
    }
    return turn;
  }

  const news = names.filter((name) => name.isNews).sort((one, other) => Number(isPicked(other)) - Number(isPicked(one)));
  const houses = names.filter((name) => name.isHouse);
  const regions = names.filter((name) => !name.isHouse);
  // Each group has turns of its own, until all of it that can be shown has been.
  let groups = [houses, regions];
  if (isCrowded && houses.length) groups = [houses];
  else if (isRoomy || !houses.length || !isProjected()) groups = [[...regions, ...houses]];

  function planTurns() {
    /** @type {Turn[]} */
    const turns = [];
    for (const group of groups) {
      let [waiting, waitingNews] = [group, news];
      for (let nth = 0; nth < MOST_TURNS; nth++) {
        const turn = place([...waitingNews, ...news, ...waiting, ...group]);
        const showsMore = [...waiting, ...waitingNews].some((name) => turn.has(name));
        if (nth && !showsMore) break;
        turns.push(turn);
        [waiting, waitingNews] = [waiting, waitingNews].map((some) => some.filter((name) => !turn.has(name)));
      }
    }
    return turns;
  }

  /** @type {Turn[] | undefined} */
  let turns;
  return (/** @type {number} */ nth) => {
    // Most screens only ever show the first.
    if (nth) turns ??= planTurns();
    const turn = turns ? turns[nth % turns.length] : place([...news, ...groups[0]]);
    for (const name of names) show(name, turn.get(name));
    map.classList.add("named");
  };
}

/** @param {Name} name */
const isPicked = ({ text }) => text.matches(".picked > text");

/**
 * @param {Name} name
 * @param {Box | undefined} spot
 */
function show({ text, x, y, box }, spot) {
  text.toggleAttribute("hidden", !spot);
  if (!spot) return;
  const [right, down] = [spot.x - x - box.x - box.width / 2, spot.y - y - box.y - box.height / 2];
  text.setAttribute("transform", `translate(${right.toFixed(1)} ${down.toFixed(1)})`);
}

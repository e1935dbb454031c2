// Sizes a card's type to fill it. What will not fit at its smallest is dealt into pages.
// A leaf, marked [data-leaf], is never cut. Pages are made here and not by CSS columns, since
// WebKit breaks a grid item across those.
const STEP = 0.94;
// For a single leaf that is too much for its card.
const LAST_RESORT = 0.4;

// Returns the leaves of each page, and leaves them all showing.
export function fit(card) {
  for (const leaf of card.querySelectorAll("[data-leaf]")) leaf.hidden = false;
  const leaves = [...card.querySelectorAll("[data-leaf]")].filter((leaf) => leaf.offsetParent);
  const style = getComputedStyle(card);
  const [largest, smallest] = ["--largest", "--smallest"].map((name) => Number(style.getPropertyValue(name)));
  card.style.removeProperty("--scale");
  // On a phone the page scrolls instead.
  if (!leaves.length || !largest) return [leaves];

  const attempt = (steps) => {
    const scale = largest * STEP ** steps;
    card.style.setProperty("--scale", scale);
    const { pages, isAnyCut } = deal(card, leaves);
    return { pages, willDo: !isAnyCut && (pages.length === 1 || scale * STEP < smallest) };
  };
  const stepsTo = (scale) => Math.log(scale / largest) / Math.log(STEP);
  // What needs pages even at its smallest, as a long list does, is laid out only once.
  const atSmallest = attempt(Math.floor(stepsTo(smallest)));
  if (atSmallest.willDo && atSmallest.pages.length > 1) return atSmallest.pages;
  // By halving, since each attempt lays the card out again, perhaps on Control's own laptop.
  let [fewest, most] = [0, Math.ceil(stepsTo(LAST_RESORT))];
  while (fewest < most) {
    const middle = Math.floor((fewest + most) / 2);
    if (attempt(middle).willDo) most = middle;
    else fewest = middle + 1;
  }
  return attempt(most).pages;
}

function deal(card, leaves) {
  const boxes = leaves.map((leaf) => leaf.getBoundingClientRect());
  // Whatever lies above the first leaf is a heading, which every page keeps.
  const room = card.getBoundingClientRect().bottom - boxes[0].top + 1;
  const pages = [[]];
  let top = boxes[0].top;
  boxes.forEach((box, nth) => {
    if (box.bottom - top > room && box.top > top) {
      pages.push([]);
      top = box.top;
    }
    pages.at(-1).push(leaves[nth]);
  });
  return { pages, isAnyCut: boxes.some((box) => box.height > room) };
}

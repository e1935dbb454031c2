// Which button a letter presses. Only that one shows the letter, so a key does what the screen says.

/** @param {string} selector */
const every = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {Element} button */
function isOnOffer(button) {
  const isFolded = button.closest("details:not([open]) > :not(summary)");
  return button.getClientRects().length > 0 && !isFolded && button.getAttribute("aria-pressed") !== "true";
}

/**
 * The Table's before the Board's, and the first before the next.
 * @param {string} key
 * @returns {HTMLElement | undefined}
 */
export function ownerOf(key) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  return [...every(`[data-table] ${selector}`), ...every(`main ${selector}`)].find(isOnOffer);
}

function markOwners() {
  for (const button of every("main [data-key]")) {
    button.classList.toggle("keyless", ownerOf(button.dataset.key ?? "") !== button);
  }
}

// Once whatever else shows or hides a button has had its turn.
for (const name of ["ready", "redrawn", "outbox", "click"]) {
  document.addEventListener(name, () => requestAnimationFrame(markOwners));
}
addEventListener("resize", markOwners);

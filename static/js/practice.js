// The strip of prompts in a practice campaign: putting it away, and opening a phone beside it.
const strip = document.getElementById("practice");

const A_YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/**
 * In a cookie, so that the next page comes without the strip, and does not jump as it loads.
 * @param {HTMLElement} strip
 * @param {string} choice
 */
function showOrPutAway(strip, choice) {
  document.cookie = `tiltyard_prompts=${choice}; path=/; max-age=${A_YEAR_IN_SECONDS}; samesite=lax`;
  strip.hidden = choice === "away";
  const menu = /** @type {HTMLDetailsElement} */ (document.querySelector("details.menu"));
  menu.open = false;
  // The button that was pressed has gone, and the menu is the way back.
  menu.querySelector("summary")?.focus();
}

// A prompt need not offer the way to the tab that is already open.
function markWhetherThere() {
  const way = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[data-way-there]"));
  const tab = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".main-tabs [aria-current=page]"));
  strip?.classList.toggle("is-there", way?.pathname === tab?.pathname);
}

if (strip) {
  document.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const choice = target.closest("[data-prompts]")?.getAttribute("data-prompts");
    if (choice) showOrPutAway(strip, choice);

    const phone = /** @type {HTMLAnchorElement | null} */ (target.closest(".phones-to-take a"));
    if (phone && open(phone.href, phone.target, "popup,width=390,height=800")) event.preventDefault();
    if (phone || !target.closest(".phones-to-take")) strip.querySelector("details")?.removeAttribute("open");
  });
  strip.addEventListener("redrawn", markWhetherThere);
  markWhetherThere();
}

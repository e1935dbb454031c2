// The campaign's menu closes when the finger or the keyboard goes elsewhere.
const menu = /** @type {HTMLDetailsElement} */ (document.querySelector("details.menu"));

/** @param {Event} event */
function closeUnlessWithin({ target }) {
  if (!menu.contains(/** @type {Node} */ (target))) menu.open = false;
}

document.addEventListener("click", closeUnlessWithin);
document.addEventListener("focusin", closeUnlessWithin);
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") menu.open = false;
});

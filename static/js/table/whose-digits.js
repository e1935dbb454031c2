// While riders keep score, digits go to nobody until Control says whose phone has died.
// They stop again as soon as that phone is heard from.
import { panelId } from "../board/pane.js";
import { forThisTab } from "../stores.js";

const buttons = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-digits-for]")]);
const place = () => `digits-for:${panelId()}`;

/** @param {HTMLElement} button */
const choiceOf = ({ dataset }) => `${dataset.digitsFor}, silent since ${dataset.lastByPhone}`;
const chosen = () => buttons().find((button) => choiceOf(button) === forThisTab.get(place()));

export const areRidersTyping = () => buttons().length > 0;

/** @param {HTMLFormElement} form */
export function takesDigits(form) {
  const side = form.querySelector("[name=side]")?.getAttribute("value");
  return !areRidersTyping() || side === chosen()?.dataset.digitsFor;
}

// Why a digit has nowhere to go.
export function whyNoDigits() {
  if (chosen()) return "Not taken: there is nothing to type for that rider yet.";
  return "Not taken: the riders are keeping score. To type for one of them, press D.";
}

function show() {
  for (const button of buttons()) button.setAttribute("aria-pressed", String(button === chosen()));
}

document.addEventListener("click", ({ target }) => {
  const button = buttons().find((each) => each.contains(/** @type {Node} */ (target)));
  if (!button) return;
  forThisTab.set(place(), button === chosen() ? "" : choiceOf(button));
  show();
});
for (const name of ["ready", "redrawn"]) document.addEventListener(name, show);

// Dragging regions into place, and joining them with two taps. Each fills in a form and sends it,
// so the forms do the same from the keyboard.
import { warn } from "../notices.js";
import { showChoice } from "./map.js";
import { frameOf, maps, neighboursOf, partOf, positionOf } from "./parts.js";

// A finger that moves less than this has only tapped.
const DRAG_PX = 6;

const formNamed = (/** @type {string} */ id) => /** @type {HTMLFormElement} */ (document.getElementById(id));
const [placing, border] = ["placing", "border"].map(formNamed);

/** @type {{region: string, x: number, y: number, hasMoved: boolean} | null} */
let drag = null;
// The first of the two regions to join.
let first = "";

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number>} values
 */
function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) form[name].value = value;
}

// The shield follows the form, before anything is sent.
function preview() {
  if (!maps().length) return;
  for (const part of /** @type {const} */ (["arms", "label"])) {
    const element = partOf(maps()[0], part, placing.region.value);
    element?.setAttribute("x", `${Number(placing.across.value)}%`);
    element?.setAttribute("y", `${Number(placing.down.value)}%`);
  }
}

/** @param {string} region */
function offerToMove(region) {
  const arms = partOf(maps()[0], "arms", region);
  if (!arms) return;
  const [across, down] = positionOf(arms);
  fillIn(placing, { region, across, down });
}

/** @param {Event} event */
const shieldOf = ({ target }) => /** @type {Element} */ (target).closest("#arranging [data-arms]");

document.addEventListener("pointerdown", (event) => {
  const region = event.isPrimary && !event.button && shieldOf(event)?.getAttribute("data-arms");
  drag = region ? { region, x: event.clientX, y: event.clientY, hasMoved: false } : null;
});

// Browsers ignore touch-action on the parts of an SVG, and would scroll instead.
document.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

document.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
  if (!drag || !buttons) return;
  drag.hasMoved ||= Math.hypot(clientX - drag.x, clientY - drag.y) > DRAG_PX;
  if (!drag.hasMoved) return;
  const { left, top, width, height } = frameOf(maps()[0]).getBoundingClientRect();
  const percent = (/** @type {number} */ share) => Math.max(1, Math.min(99, 100 * share)).toFixed(1);
  fillIn(placing, { region: drag.region, across: percent((clientX - left) / width), down: percent((clientY - top) / height) });
  preview();
});

document.addEventListener("pointerup", () => {
  if (drag?.hasMoved) placing.requestSubmit();
  else drag = null;
});

// The click that ends a drag is no tap.
document.addEventListener(
  "click",
  (event) => {
    if (drag?.hasMoved && event.detail) event.stopPropagation();
    drag = null;
  },
  { capture: true },
);

document.addEventListener("region-tapped", (event) => {
  if (!document.getElementById("arranging")) return;
  const [map, region] = [maps()[0], /** @type {CustomEvent<string>} */ (event).detail];
  if (first && first !== region) {
    const deed = neighboursOf(map, first).includes(region) ? "part" : "join";
    fillIn(border, { region: first, neighbour: region });
    /** @type {HTMLButtonElement} */ (border.querySelector(`[value=${deed}]`)).click();
  }
  first = first ? "" : region;
  offerToMove(region);
  showChoice(map, { picked: first ? [first] : [], base: first, told: first });
});

placing.addEventListener("input", ({ target }) => {
  if (target !== placing.region) return preview();
  offerToMove(placing.region.value);
  showChoice(maps()[0], { picked: [placing.region.value], told: placing.region.value });
});

formNamed("picture").addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if ((input.files?.[0]?.size ?? 0) <= Number(input.dataset.mostBytes)) return;
  input.value = "";
  warn(input.dataset.tooHeavy);
});

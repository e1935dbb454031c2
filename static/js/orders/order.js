// An order starts as the picked player's own: they attack for their House, from where they are.
const form = () => /** @type {HTMLFormElement} */ (document.getElementById("order"));
const target = () => new FormData(form()).get("region");

/**
 * @param {string} name
 * @param {string | undefined} value
 */
function tick(name, value) {
  const input = /** @type {HTMLInputElement | null} */ (form().querySelector(`[name=${name}][value="${value}"]`));
  if (!input || !value) return;
  input.checked = true;
  // So that a player brings their banners.
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {HTMLInputElement | null} player */
export function offerOrder(player) {
  // With a target, it is an order that Control is part-way through.
  if (!player || target()) return;
  for (const input of form().querySelectorAll("input")) input.checked = false;
  tick("players", player.value);
  tick("house", player.dataset.house);
  tick("base", player.dataset.place);
}

// The answer redraws the form without the banners just committed, so it no longer looks as it was sent.
document.addEventListener("answered", (event) => {
  const { tap, form: sender, isDone } = /** @type {CustomEvent} */ (event).detail;
  if (isDone && sender === form() && target() === new URLSearchParams(tap.fields).get("region")) form().reset();
});

// What a tap is called while it waits, or is held.
const MAX_NAMED = 4;

function words(element) {
  const copy = (element.querySelector(".name") ?? element).cloneNode(true);
  for (const key of copy.querySelectorAll("kbd")) key.remove();
  return copy.textContent.trim();
}

// Such as "Petra, 2 renown".
function filledIn(form) {
  // Whose it is may be picked outside the form.
  const parts = [...document.querySelectorAll(form.getAttribute("hx-include") ?? ":not(*)"), form];
  const ticked = parts.flatMap((part) => [...part.querySelectorAll("label:has([name]:checked)")]).map(words);
  const chosen = [...form.querySelectorAll("select:not([name=backing])")].filter(({ value }) => value);
  const names = [...ticked, ...chosen.map((select) => select.selectedOptions[0].text)];
  const figures = [...form.querySelectorAll("[type=number]")].filter(({ value }) => value);
  const more = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  return [...names.slice(0, MAX_NAMED), ...more, ...figures.map(({ name, value }) => `${value} ${name}`)].join(", ");
}

export function label(form, button) {
  if (form.dataset.label) return form.dataset.label;
  const deed = words(button ?? form.querySelector("button:not([hidden])") ?? form);
  // Several from one form can wait together, and must be told apart.
  const details = form.matches("[data-reset]:not([data-ask])") ? filledIn(form) : "";
  return details ? `${deed} (${details})` : deed;
}

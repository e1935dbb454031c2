// What every page needs mending, whatever is on it.

// Back can bring a page out of the browser's memory as it was left: spent, or since signed out.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});

// The wheel is for scrolling. Over a number that has the focus, it would change the number.
document.addEventListener(
  "wheel",
  ({ target }) => {
    if (target === document.activeElement && target.matches("input[type=number]")) target.blur();
  },
  { passive: true },
);

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// A redraw can replace what has the focus. The keyboard's place must not go with it.
const label = (element) => element.textContent.trim();

// Call it before the redraw, and what it returns afterwards.
export function keepFocus(within) {
  const held = document.activeElement;
  if (!within.contains(held)) return () => {};
  const byKeyboard = held.matches(":focus-visible");
  const ancestors = [];
  for (let parent = held.parentElement; parent; parent = parent.parentElement) ancestors.push(parent);

  return () => {
    if (document.activeElement !== document.body) return;
    if (held.isConnected) return held.focus({ preventScroll: true });
    if (!byKeyboard) return;
    // Only the same button again. On any other, a second Enter would do something unmeant.
    const twins = [...within.querySelectorAll("button")].filter((button) => label(button) === label(held));
    const heir = held.matches("button") && twins.length === 1 ? twins[0] : ancestors.find((e) => e.isConnected);
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  };
}

// Or a key held down would press each new button as it came.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
});

// A form that is posted however printing begins, the browser's menu included. It waits, because
// Chromium runs no submit listener inside print(), and would leave the page instead.
addEventListener("beforeprint", () => {
  setTimeout(() => document.querySelector("[data-on-print]")?.requestSubmit());
});

// An option shows its effect at once, so that what is ticked is what prints.
document.addEventListener("change", ({ target }) => target.matches("[data-submit]") && target.form.requestSubmit());

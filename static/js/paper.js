// Print buttons, and a form that is posted however printing begins, the browser's menu included.
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
addEventListener("beforeprint", () => document.querySelector("[data-on-print]")?.requestSubmit());

// An option shows its effect at once, so that what is ticked is what prints.
document.addEventListener("change", ({ target }) => target.matches("[data-submit]") && target.form.requestSubmit());

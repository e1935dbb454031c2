// The Chronicle stays still while it is read, and offers what has been recorded since.
import { fetchThisPage, redraw } from "../panels.js";

const main = document.querySelector("main");

function offer() {
  const bar = document.getElementById("new-lines");
  const link = bar.querySelector("a");
  const count = Number(bar.querySelector("data").value) - Number(bar.dataset.shown);
  // Restoring a backup, or starting again, takes lines away.
  link.textContent = count < 0 ? "The Chronicle has changed" : `${count} new line${count === 1 ? "" : "s"}`;
  link.hidden = count === 0;
}

// In place, so that the notice of what was undone stays, and so do open folds.
async function catchUp() {
  const response = await fetchThisPage().catch(() => null);
  if (!response?.ok || response.redirected) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.body.dataset.actor === document.body.dataset.actor) redraw(main, page.querySelector("main"));
}

main.addEventListener("redrawn", offer);
document.addEventListener("answered", ({ detail: { form, isDone } }) => {
  if (isDone && main.contains(form ?? null)) catchUp();
});
offer();

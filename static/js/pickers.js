// The pickers of a battle order. One is open at a time, and the rest show only what is ticked.
const pickers = () => [...document.querySelectorAll("[data-folds]")];

function openOnly(picker) {
  for (const each of pickers()) each.toggleAttribute("open", each === picker);
}

document.addEventListener("focusin", ({ target }) => {
  // Not for a button, which would move from under the finger that is pressing it.
  if (target.matches("[data-folds] [data-search], input[type=text]")) openOnly(target.closest("[data-folds]"));
});

document.addEventListener("click", ({ target, detail: clicks }) => {
  if (clicks && target.matches("[data-folds] [type=radio]")) openOnly(null);
});

// A player brings the banners that they may use. Any can then be unticked.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".recruit [name=players]")) return;
  for (const banner of target.closest(".recruit").querySelectorAll("[data-brought]")) banner.checked = target.checked;
});

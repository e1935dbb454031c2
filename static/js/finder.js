// Control's search, from any page. The names are fetched as it opens, so they are never stale.
import { warn } from "./notices.js";
import { areKeysOn } from "./shortcuts.js";

const finder = document.getElementById("finder");
const box = finder.querySelector("input");
const found = finder.querySelector(".found");
let loading = null;

async function load() {
  try {
    const response = await fetch(finder.dataset.names);
    if (!response.ok || response.redirected) return location.reload();
    found.innerHTML = await response.text();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  } catch {
    finder.close();
    warn("The search needs the server, which is not answering.");
  } finally {
    loading = null;
  }
}

function open() {
  box.value = "";
  found.replaceChildren();
  finder.showModal();
  loading = load();
}

function opens({ key, ctrlKey, metaKey, target }) {
  if (ctrlKey || metaKey) return key === "k";
  if (!areKeysOn()) return false;
  return key === "/" && !(target.matches("textarea, input:not([type=checkbox], [type=radio])") && target.value);
}

// Captured, so that the Table's keys never see them.
addEventListener(
  "keydown",
  (event) => {
    const isEarly = finder.open && loading && event.key === "Enter";
    if (!isEarly && (finder.open || !opens(event))) return;
    event.preventDefault();
    event.stopPropagation();
    if (isEarly) loading.then(() => box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true })));
    else open();
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-find]")) open();
  else if (target === finder) finder.close();
});

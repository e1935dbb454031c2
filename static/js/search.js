// A search box that narrows the [data-name] rows of its [data-searchable], whatever their accents.

// Letters that Unicode does not take apart.
const PLAIN = { ø: "o", æ: "ae", œ: "oe", ß: "ss", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", "’": "'" };

const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);

const rows = (box) => [...box.closest("[data-searchable]").querySelectorAll("[data-name]")];

function narrow(box) {
  const words = fold(box.value).split(/\s+/);
  for (const row of rows(box)) {
    const name = fold(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word));
  }
}

const narrowAll = () => document.querySelectorAll("[data-search]").forEach(narrow);

document.addEventListener("input", ({ target }) => target.matches("[data-search]") && narrow(target));
document.addEventListener("redrawn", narrowAll);
document.addEventListener("reset", () => setTimeout(narrowAll));

// Enter picks the first match and moves on, so that a bout can be opened without the mouse.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !box.matches("[data-search]")) return;
  event.preventDefault();
  const first = rows(box).find((row) => !row.hidden && (row.href || row.querySelector("input:enabled")));
  if (!first) return;
  if (first.href) return first.click();
  first.querySelector("input").click();
  const next = document.getElementById(box.dataset.search);
  (next ?? box).focus();
  (next ?? box).select();
});

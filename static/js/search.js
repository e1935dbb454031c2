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

const MISS = 4;

// Lower is better: the whole name, then its beginning, any word's beginning, and anywhere at all.
function rank(row, typed) {
  const [all, words] = [fold(row.dataset.name), typed.split(/\s+/)];
  const name = fold(row.querySelector(".name")?.textContent.trim() ?? all);
  if (!words.every((word) => all.includes(word))) return MISS;
  if (name.startsWith(typed)) return name === typed ? 0 : 1;
  return words.every((word) => ` ${all}`.includes(` ${word}`)) ? 2 : 3;
}

function best(box) {
  const typed = fold(box.value.trim());
  const found = rows(box).filter((row) => rank(row, typed) < MISS && (row.href || row.querySelector("input:enabled")));
  return found.sort((one, other) => rank(one, typed) - rank(other, typed))[0];
}

// Whoever is ticked stays in view, since the form will still send them.
function narrow(box) {
  const typed = fold(box.value.trim());
  const likeliest = typed && best(box);
  for (const row of rows(box)) {
    row.hidden = rank(row, typed) === MISS && !row.querySelector(":checked");
    row.classList.toggle("likeliest", row === likeliest);
  }
}

const narrowAll = () => document.querySelectorAll("[data-search]").forEach(narrow);

document.addEventListener("input", ({ target }) => target.matches("[data-search]") && narrow(target));
document.addEventListener("redrawn", narrowAll);
document.addEventListener("reset", () => setTimeout(narrowAll));

// Enter picks the best match and moves on, so that a bout can be opened without the mouse.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !box.matches("[data-search]")) return;
  event.preventDefault();
  const first = best(box);
  if (!first) return;
  if (first.href) return first.click();
  first.querySelector("input").click();
  const next = document.getElementById(box.dataset.search);
  (next ?? box).focus();
  (next ?? box).select();
});

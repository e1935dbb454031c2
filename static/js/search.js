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

const nameOf = (row) => row.querySelector(".name")?.textContent.trim() ?? row.dataset.name;

const MISS = 4;

// Lower is better: the whole name, then its beginning, any word's beginning, and anywhere at all.
function rank(row, typed) {
  const [all, words] = [fold(row.dataset.name), typed.split(/\s+/)];
  const name = fold(nameOf(row));
  if (!words.every((word) => all.includes(word))) return MISS;
  if (name.startsWith(typed)) return name === typed ? 0 : 1;
  return words.every((word) => ` ${all}`.includes(` ${word}`)) ? 2 : 3;
}

// The best first. The arrow keys step through them.
function matches(box) {
  const typed = fold(box.value.trim());
  const found = rows(box).filter((row) => rank(row, typed) < MISS && (row.href || row.querySelector("input:enabled")));
  return typed ? found.sort((one, other) => rank(one, typed) - rank(other, typed)) : [];
}

const steps = new WeakMap();
const likeliest = (box) => matches(box)[steps.get(box) ?? 0];

// Those ticked by keyboard, which go to the top. One that is tapped stays under the finger.
const keyed = new WeakSet();

// Whoever is ticked stays in view, since the form will still send them.
function narrow(box) {
  const [typed, best] = [fold(box.value.trim()), likeliest(box)];
  for (const row of rows(box)) {
    row.hidden = rank(row, typed) === MISS && !row.querySelector(":checked");
    row.classList.toggle("likeliest", row === best);
    // Links can be shown best first. A form's rows stay put under a finger.
    if (row.href && box.closest("dialog")) row.style.order = rank(row, typed);
    row.classList.toggle("keyed", keyed.has(row));
  }
  if (box === document.activeElement && best?.closest(".picker")) best.scrollIntoView({ block: "nearest" });
}

// Says so when the letters fitted another name as well, until the next is picked in that box.
function showDoubt(box, row) {
  box.parentElement.querySelector(".doubt")?.remove();
  if (!row || steps.has(box)) return;
  const typed = fold(box.value.trim());
  const asGood = matches(box).filter((other) => rank(other, typed) === rank(row, typed));
  const others = [...new Set(asGood.map(nameOf))].filter((name) => name !== nameOf(row));
  if (!others.length) return;
  const doubt = Object.assign(document.createElement("p"), { className: "doubt warning small", role: "alert" });
  const more = others.length > 3 ? " and more" : "";
  doubt.textContent = `“${box.value.trim()}” was taken as ${nameOf(row)}. It also fits ${others.slice(0, 3).join(", ")}${more}.`;
  doubt.dataset.local = "yes";
  box.after(doubt);
}

function step(box, by) {
  steps.set(box, Math.max(0, Math.min((steps.get(box) ?? 0) + by, matches(box).length - 1)));
  narrow(box);
}

// Enter picks the best match and moves on, so that a form can be filled in without the mouse.
// Where several can be ticked, it stays for the next name, and moves on when none is typed.
function pick(box) {
  const row = likeliest(box);
  if (row?.href) return row.click();
  if (box.value.trim() && !row) return;
  if (box.matches("[data-doubts]")) showDoubt(box, row);
  const input = row?.querySelector("input");
  input?.click();
  const next = input?.type === "checkbox" ? box : (document.getElementById(box.dataset.search) ?? box);
  if (next.matches("button")) return next.click();
  // Or the next Enter would untick the same name.
  if (input?.type === "checkbox") {
    box.value = "";
    keyed.add(row);
    narrow(box);
    row.scrollIntoView({ block: "nearest" });
  }
  next.focus();
  next.select();
}

const narrowAll = () => document.querySelectorAll("[data-search]").forEach(narrow);

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-search]")) return;
  steps.delete(target);
  narrow(target);
});
for (const name of ["redrawn", "htmx:afterSwap"]) document.addEventListener(name, narrowAll);
document.addEventListener("reset", ({ target }) => {
  for (const row of target.querySelectorAll(".keyed")) keyed.delete(row);
  setTimeout(narrowAll);
});
document.addEventListener("keydown", (event) => {
  const act = { Enter: pick, ArrowDown: (box) => step(box, 1), ArrowUp: (box) => step(box, -1) }[event.key];
  if (!act || !event.target.matches("[data-search]")) return;
  event.preventDefault();
  act(event.target);
});

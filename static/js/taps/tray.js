// Says which taps are still waiting, and asks about those that are held.
import { fromTemplate } from "../notices.js";
import { asOf } from "../panels.js";
import { add, isUnstored, remove, setField, taps, waiting } from "./outbox.js";

// Most are answered sooner, and would only make the screen flicker.
const GRACE_MS = 600;
const LABELS_SHOWN = 2;

const bar = document.getElementById("waiting");
const tray = document.getElementById("held");
let shownHeld = "";

function showWaiting() {
  const all = waiting();
  const [first] = all;
  bar.hidden = !first || !(first.isStalled || Math.abs(Date.now() - first.madeAt) > GRACE_MS);
  document.dispatchEvent(new CustomEvent("waiting"));
  if (bar.hidden) return;
  const labels = all.slice(-LABELS_SHOWN).map(({ label }) => label).join("; ");
  const ofMore = all.length > LABELS_SHOWN ? `${all.length} taps, ending with ` : "";
  const caution = all.some(isUnstored) ? " Keep this page open, since the browser’s storage is full." : "";
  const sentence = `Waiting, not yet recorded: ${ofMore}${labels}. ${first.why ?? ""} Tiltyard keeps trying.${caution}`;
  if (bar.textContent !== sentence) bar.textContent = sentence;
}

// A bout's are kept only in sight of how it now stands.
const isElsewhere = ({ table }) => Boolean(table) && !document.querySelector(`[data-panel="${table}"]`);

function remark(tap) {
  const beingRidden = Number(document.querySelector("[data-step=pass]")?.dataset.number);
  const isTaken = tap.step === "pass" && !isElsewhere(tap) && tap.before.number < beingRidden;
  return isTaken ? `Pass ${tap.before.number} is already recorded. Drop this if it is the same pass.` : "";
}

function showHeld() {
  const held = taps().filter((tap) => tap.held);
  const summary = JSON.stringify(held.map((tap) => [tap.key, tap.held, isElsewhere(tap), remark(tap)]));
  if (summary === shownHeld) return;
  shownHeld = summary;
  const groups = new Map();
  for (const tap of held) groups.set(tap.table || tap.key, [...(groups.get(tap.table || tap.key) ?? []), tap]);
  tray.replaceChildren(...[...groups.values()].map(sheetFor));
  if (held.length) tray.scrollIntoView({ block: "nearest" });
}

function sheetFor(group) {
  const [{ held, href }] = group;
  const sheet = fromTemplate("blank-held");
  sheet.querySelector("[data-reason]").textContent = held.reason;
  for (const sentence of held.meanwhile ?? []) {
    sheet.querySelector("[data-theirs]").append(Object.assign(document.createElement("li"), { textContent: sentence }));
  }
  sheet.classList.toggle("alone", group.length === 1 && !held.meanwhile?.length);
  for (const tap of group) {
    const row = fromTemplate("blank-held-tap");
    row.querySelector("span").textContent = tap.label;
    row.querySelector("b").textContent = remark(tap);
    row.querySelector("button").setAttribute("aria-label", `Drop: ${tap.label}`);
    row.querySelector("button").addEventListener("click", () => remove(tap));
    sheet.querySelector("[data-mine]").append(row);
  }
  sheet.querySelector("[data-keep]").hidden = isElsewhere(group[0]);
  sheet.querySelector("[data-more-join]").hidden = !group.some(({ step }) => step === "pass");
  Object.assign(sheet.querySelector("a"), { href, hidden: !isElsewhere(group[0]) });
  sheet.querySelector("[data-keep]").addEventListener("click", () => keep(group));
  sheet.querySelector("[data-drop]").addEventListener("click", () => group.forEach(remove));
  return sheet;
}

function keep(group) {
  for (const tap of group) {
    if (tap.held.era) setField(tap, "era", tap.held.era);
    // One that may yet have been recorded must go again to the letter, or it would count twice.
    if (tap.table && tap.held.isCertain) {
      setField(tap, "as_of", asOf(document.querySelector(`[data-panel="${tap.table}"]`)));
      if (tap === group[0]) setField(tap, "take_over", "yes");
      tap.takesOver = true;
      document.dispatchEvent(new CustomEvent("keeping", { detail: { tap } }));
    }
    add({ ...tap, held: null, isStalled: false, mayBeRecorded: !tap.held.isCertain });
  }
}

for (const name of ["ready", "outbox"]) {
  document.addEventListener(name, () => {
    showWaiting();
    showHeld();
    if (waiting().length) setTimeout(showWaiting, GRACE_MS + 10);
  });
}
document.addEventListener("redrawn", showHeld);

// A cup bout as it will stand once the waiting taps are recorded, so that the Table can go on
// without the server. It only counts the dice down. Judging, and moving tokens, are the server's.
//
// Each of the Table's taps notes the cups `before` and `after` it: the pass's number, and the dice.
// What only the server can say is null.
import { panelId, table } from "../board/pane.js";
import { nudge } from "../motion.js";
import { remove, setField, taps } from "../taps/outbox.js";
import { isWatching } from "../taps/referee.js";

const isOurs = (tap) => Boolean(tap.table) && tap.table === panelId();
const ours = () => taps().filter(isOurs);
export const waitingHere = () => ours().filter((tap) => !tap.held);
const heldHere = () => ours().filter((tap) => tap.held);
const riders = () => [...table.querySelectorAll("[data-rider]")].map(({ dataset }) => dataset.rider);
const isUnsent = (tap) => !tap.tries && !tap.mayBeRecorded && !tap.takesOver;

function read(element) {
  const { number, dice } = element?.dataset ?? {};
  return number ? { number: Number(number), dice: dice.split(",").map(Number) } : null;
}

const recorded = () => read(table.querySelector("[data-step=pass]"));
const after = (queue) => (queue.length ? queue.at(-1).after : recorded());

function afterPass({ number, dice }, winner) {
  const tieTakesOne = winner === "neither" && table.querySelector("[data-ties=both]");
  const left = (count, side) => (String(side) === winner || (tieTakesOne && count > 1) ? count - 1 : count);
  return { number: number + 1, dice: dice?.map(left) ?? null };
}

export const isDecided = () => Boolean(after(waitingHere())?.dice?.includes(0));

export function canPass() {
  const cups = after(heldHere().length ? heldHere() : waitingHere());
  return Boolean(recorded() && cups && !cups.dice?.includes(0));
}

// Until an Undo is recorded, nobody knows what the next would undo.
export function canUndo() {
  const last = waitingHere().at(-1);
  return !last || (isUnsent(last) && last.step !== "undo") || !waitingHere().some(({ step }) => step === "undo");
}

// Whether the step on the screen is still the one to take.
export const isUpToDate = () => waitingHere().every((tap) => tap.step === "seal" || tap.takesOver && !tap.step);

function notePass(tap, before) {
  const winner = new URLSearchParams(tap.fields).get("winner");
  const outcome = riders()[winner] ? ` to ${riders()[winner]}` : `, a tie of ${riders().join(" and ")}`;
  setField(tap, "number", before.number);
  Object.assign(tap, { before, after: afterPass(before, winner), label: `Pass ${before.number}${outcome}` });
}

// The tap that Undo would take back. With none, it is the last action recorded.
const toUndo = () => (isWatching() ? ours().at(-1) : waitingHere().findLast(({ isAside }) => !isAside));

// False if there is nothing to send, since the tap that it takes back never left this device.
function noteUndo(tap, form) {
  const last = toUndo();
  if (last && (last.held || isUnsent(last))) {
    remove(last);
    return false;
  }
  // The outbox fills in its action's id, once it has one.
  if (last) Object.assign(tap, { undoes: last.key, url: tap.url.replace(/\/\d+\/undo$/, "/0/undo") });
  tap.after = last ? last.before : read(form);
  tap.label = last ? `Undo ${last.label}` : "Undo";
  tap.isAside = heldHere().length > 0;
  return true;
}

function isPossible(tap) {
  if (tap.step === "pass") return canPass();
  if (tap.step === "undo") return canUndo();
  // These were filled in for the pass on the screen.
  return isUpToDate() || !["seal", "count", "lift"].includes(tap.step);
}

document.addEventListener("tapping", (event) => {
  const { tap, form } = event.detail;
  if (!isOurs(tap)) return;
  tap.step = form.dataset.step;
  const before = after(tap.step === "pass" && heldHere().length ? heldHere() : waitingHere());
  Object.assign(tap, { before, after: null });
  if (!isPossible(tap)) {
    nudge(table.querySelector("#unrecorded") ?? form);
    event.preventDefault();
  } else if (tap.step === "pass") notePass(tap, before);
  else if (tap.step === "undo" && !noteUndo(tap, form)) event.preventDefault();
  else if (["seal", "scorer"].includes(tap.step) || tap.takesOver) tap.after = before;
  else if (before && tap.step === "lift") tap.after = { number: before.number + 1, dice: null };
  else if (before && tap.step === "dice") tap.after = { number: before.number, dice: null };
});

// Control has seen the other version, and wants these passes to follow it.
document.addEventListener("keeping", ({ detail: { tap } }) => {
  const before = after(waitingHere());
  if (tap.step === "pass" && before) notePass(tap, before);
  else Object.assign(tap, { before, after: null });
});

function summary({ dice }) {
  const names = riders();
  if (!dice) return "Not yet recorded. The server will say how many dice are left.";
  if (dice.includes(0)) return `Not yet recorded: ${names[dice.indexOf(0)]} has no dice left, and wins once it is.`;
  const counts = dice.map((count, side) => `${names[side]} ${count} ${count === 1 ? "die" : "dice"}`);
  if (table.classList.contains("swapped")) counts.reverse();
  return `Not yet recorded: ${counts.join(", ")}.`;
}

function showUnrecorded() {
  const line = table.querySelector("#unrecorded");
  const cups = isUpToDate() ? null : after(waitingHere());
  const sentence = cups && recorded() ? summary(cups) : "";
  if (line && line.textContent !== sentence) line.textContent = sentence;
  table.classList.toggle("ahead", Boolean(sentence));
  const caption = table.querySelector("#undoes-unrecorded");
  // Most taps are answered at once, and would only make it flicker.
  const last = !document.getElementById("waiting").hidden && toUndo();
  const undoes = last ? `Not yet recorded: ${last.label}` : "";
  if (caption && caption.textContent !== undoes) caption.textContent = undoes;
}

for (const name of ["ready", "outbox", "redrawn", "waiting"]) document.addEventListener(name, showUnrecorded);

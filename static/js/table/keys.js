// The Board and its Table by keyboard. A digit fills the next [data-slot]; a letter presses its [data-key].
// At a tilt, whatever is typed in the roll box is a roll.
// A key that needs the server's answer first waits a moment for it, as fast typing always does.
// If the server is not answering, the key is refused at once, and never played later.
import { isBlank, isChanging, main, table } from "../board/pane.js";
import { warn } from "../notices.js";
import { areKeysOn } from "../shortcuts.js";
import { forThisTab } from "../stores.js";
import { waiting } from "../taps/outbox.js";
import { pointAtTakeOver } from "../taps/referee.js";
import { canPass, canUndo, isDecided, isUpToDate, waitingHere } from "./cups.js";
import { ownerOf } from "./key-owners.js";
import { isPaused, pointAtPause, resume } from "./phone-seals.js";
import { commit, erase, figureIn, fill, markNext, nextSlot } from "./slots.js";
import { isSwapped } from "./switches.js";
import { areRidersTyping, whyNoDigits } from "./whose-digits.js";

const MIRRORED = { a: "l", l: "a" };
const ARROWS = { arrowup: -1, arrowdown: 1 };
const TYPED_AHEAD = "typed-ahead";
const NOT_OPEN = "Not taken: this bout cannot open until the server answers.";
const PATIENCE_MS = 3000;

// Stored too, so that a reload loses none without a word.
let typedAhead = JSON.parse(forThisTab.get(TYPED_AHEAD) ?? "[]");
let impatience = null;
let hasGivenUp = false;
// The notice about the last key, if that was refused.
let refusal = null;
let isPlaying = false;
// By Escape, for those who would rather have the letters than type rolls.
let hasLeftRollBox = false;

const rollBox = () => table.querySelector("[name=roll]");
const isAtTilt = () => Boolean(table.querySelector(".at-the-tilt"));
const isDigit = (key) => /^\d$/.test(key);
const isLetter = (key) => /^[a-z]$/.test(key);
const isRoll = (key) => Boolean(rollBox()) && key !== "escape" && !(key in ARROWS) && !(hasLeftRollBox && isLetter(key));

// What is printed on the key where that is a Latin letter or a digit, and otherwise its place:
// Russian and Greek have no Latin letters, and AZERTY has its digits under Shift.
function keyOf({ key, code, shiftKey }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  if (/^Digit\d$/.test(code) && !shiftKey) return code.at(-1);
  if (/^Key[A-Z]$/.test(code) && /^\p{L}$/u.test(key)) return code.at(-1).toLowerCase();
  return key.toLowerCase();
}

function canPlay(key) {
  if (isChanging()) return false;
  if (!waitingHere().length || key in ARROWS) return true;
  // The answer may bring a roll box, which these would then be typed in.
  if (isRoll(key) || (isAtTilt() && isLetter(key))) return false;
  if (key === "s" || main.querySelector(`[data-bout][data-key="${CSS.escape(key)}"]`)) return true;
  if (key === "u") return canUndo();
  if (["a", "l", "t"].includes(key)) return canPass();
  return !isLetter(key) && isUpToDate() && Boolean(nextSlot());
}

function play(stroke) {
  isPlaying = true;
  act(stroke);
  isPlaying = false;
  markNext();
}

function act({ key, wasInRollBox }) {
  if (key === "escape") leaveBox();
  else if (key in ARROWS) stepThroughBouts(ARROWS[key]);
  else if (isRoll(key)) typeRoll(rollBox(), key);
  else if (isLetter(key)) {
    if (!wasInRollBox) pressButton(key);
  } else if (pointAtTakeOver()) forget();
  else if (key === "enter" && isPaused()) resume();
  else if (isPaused()) {
    pointAtPause();
    forget();
  } else if (key === "enter") commit();
  else if (key === "backspace") erase();
  else if (isDigit(key) && areRidersTyping() && !nextSlot()) {
    forget();
    warn(whyNoDigits());
  }
  // Whatever was typed after a slip would land in the wrong slots.
  else if (isDigit(key) && !fill(key)) forget();
}

function pressButton(key) {
  const button = ownerOf((isSwapped() && MIRRORED[key]) || key);
  if (table.contains(button ?? null) && key !== "s") resume();
  if (button) button.click();
  else if (isBlank()) warn(NOT_OPEN);
}

function stepThroughBouts(step) {
  const bouts = [...main.querySelectorAll("[data-bout]")];
  const here = bouts.findIndex((link) => link.pathname === location.pathname);
  bouts.at((here < 0 ? Math.min(step, 0) : here + step) % bouts.length)?.click();
}

function typeRoll(box, key) {
  hasLeftRollBox = false;
  box.focus();
  if (key === "backspace") box.value = box.value.slice(0, -1);
  else if (key !== "enter") box.value += key;
  else if (box.value) box.form.querySelector("button").click();
}

function leaveBox() {
  if (isAtTilt()) hasLeftRollBox = true;
  if (document.activeElement.matches("input")) document.activeElement.blur();
}

function keep(keys) {
  typedAhead = keys;
  forThisTab.set(TYPED_AHEAD, JSON.stringify(keys));
}

const isOutOfTouch = () => hasGivenUp || document.body.dataset.link === "lost" || waiting().some(({ isStalled }) => isStalled);

function giveUp() {
  hasGivenUp = typedAhead.length > 0;
  forget();
}

function awaitAnswer() {
  clearTimeout(impatience);
  impatience = setTimeout(giveUp, PATIENCE_MS);
}

function refuse(key) {
  const isAfterTheLast = ["a", "l", "t"].includes(key) && isDecided();
  const cause = isAfterTheLast ? "this bout has had its last pass" : `${key.toUpperCase()} needs the server, which is not answering`;
  const instead = canPass() && !isChanging() ? "Record who won each pass: A, L or T." : "A bout’s letter changes to that bout.";
  warn(`Not taken: ${cause}. ${instead}`);
  refusal = document.querySelector("#notices > :last-child");
}

function forget() {
  const count = typedAhead.length;
  keep([]);
  if (count) warn(`${count === 1 ? "A key" : `${count} keys`} that you typed could not be used, and will not be. Check the bout before you go on.`);
}

function playTypedAhead() {
  hasGivenUp = false;
  awaitAnswer();
  while (typedAhead.length && canPlay(typedAhead[0].key)) {
    const [first, ...rest] = typedAhead;
    keep(rest);
    play(first);
  }
}

function take(stroke) {
  // Or this key would look refused too.
  refusal?.remove();
  if (!typedAhead.length && canPlay(stroke.key)) play(stroke);
  else if (isOutOfTouch()) refuse(stroke.key);
  else {
    if (!typedAhead.length) awaitAnswer();
    keep([...typedAhead, stroke]);
  }
}

function isOurs(key, { target, ctrlKey, metaKey, altKey }) {
  if (!areKeysOn() || ctrlKey || metaKey || altKey) return false;
  if (key === "escape") return isAtTilt() || target.matches("main input");
  if (target.matches("input:is([type=text], [type=search]):not([name=roll]), textarea, select")) return false;
  if (key in ARROWS) return !target.matches("input:not([name=roll]), .scrolls");
  const isWaiting = waitingHere().length > 0 || isChanging();
  if (target === rollBox()) return isWaiting && /^(.|enter|backspace)$/.test(key);
  if (isLetter(key)) return true;
  if (isWaiting && isAtTilt()) return /^(.|enter|backspace)$/.test(key);
  if (key === "enter") return !target.closest("#held") && (isWaiting || isPaused() || figureIn(nextSlot())?.value);
  const isInFigure = target.matches("input[type=number]") && !isWaiting;
  return (isDigit(key) || key === "backspace") && !isInFigure;
}

function focusFigure() {
  const input = table.querySelector(hasLeftRollBox ? "[data-focus]" : "[data-focus], [name=roll]");
  const isIdle = document.activeElement.matches("body, [tabindex='-1']");
  if (input && isIdle && matchMedia("(pointer: fine)").matches) {
    input.focus();
    input.select();
  }
}

document.addEventListener("ready", () => {
  forget();
  focusFigure();
  document.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (isOurs(key, event)) {
      event.preventDefault();
      if (!event.repeat) take({ key, wasInRollBox: event.target === rollBox() });
    } else if (isDigit(key) && key !== event.key && event.target.matches("[type=number], [name=roll]")) {
      event.preventDefault();
      document.execCommand("insertText", false, key);
    }
  });
});
document.addEventListener("answered", ({ detail: { isDone } }) => {
  if (!isDone) forget();
  playTypedAhead();
});
table.addEventListener("loaded", playTypedAhead);
// Keys typed at one bout are for no other, unless a key or a tap before them changed the bout.
table.addEventListener("chosen", ({ detail: { isByTap } }) => {
  if (!isPlaying && !isByTap) forget();
});
for (const name of ["outbox", "lost"]) document.addEventListener(name, () => isOutOfTouch() && forget());
table.addEventListener("redrawn", focusFigure);
table.addEventListener("input", ({ target }) => {
  if (target === rollBox()) hasLeftRollBox = false;
});

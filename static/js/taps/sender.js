// Sends the outbox in order, each tap until it is answered. Its key makes it count once.
import { parse, showPanels } from "../panels.js";
import { PAGE, remove, save, setField, taps, waiting } from "./outbox.js";

const RETRY_MS = 700;
// Longer than one try, so that a tab takes over only from one that has gone or is asleep.
const CLAIM_MS = 12_000;
const TOO_OLD_MS = 30 * 60_000;
const REFUSED = 422;
// It was made in another era, or by someone who is no longer the one signed in.
const MISPLACED = 409;
const BROKEN = "The server could not record that.";

let isSending = false;
let isLeaving = false;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const age = (time) => Math.abs(Date.now() - time);
const csrfToken = () => document.cookie.match(/(?:^|; )tiltyard_csrf=([^;]+)/)?.[1];
const sentences = (reply) => [...reply.querySelectorAll(".notice > p, [data-field]")].map((p) => p.textContent);

// Those made after it at the same bout or battle, which took it for granted.
const behind = (tap) => waiting().filter((other) => tap.table && other.table === tap.table && other.order > tap.order);

async function sendAll() {
  if (isSending) return;
  isSending = true;
  try {
    for (let tap = claimNext(); tap; tap = claimNext()) {
      const answer = await post(tap);
      // It may have been dropped meanwhile, or answered in another tab.
      const current = taps().find(({ key }) => key === tap.key);
      if (current && !isLeaving) await settle(current, answer);
    }
  } finally {
    isSending = false;
  }
}

// Plain http has no Web Locks. If two tabs do both send a tap, the server still counts it once.
function claimNext() {
  const [tap] = waiting();
  if (!tap || isLeaving) return null;
  if (tap.page !== PAGE && (document.hidden || (tap.page && age(tap.claimedAt) < CLAIM_MS))) return null;
  if (age(tap.madeAt) > TOO_OLD_MS) {
    hold(tap, { reason: "This has waited for over half an hour. Is it still wanted?" });
    return claimNext();
  }
  for (const other of waiting().filter(({ page }) => page === PAGE)) save({ ...other, claimedAt: Date.now() });
  const claimed = { ...tap, page: PAGE, claimedAt: Date.now(), tries: tap.tries + 1 };
  save(claimed);
  return claimed;
}

// Null if the tap or its answer was lost.
async function post(tap) {
  const body = tap.isMultipart ? new FormData() : new URLSearchParams();
  for (const [name, value] of tap.fields) body.append(name, value);
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  if (tap.panel) headers["X-Panel"] = tap.panel;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), tap.timeout);
  try {
    const response = await fetch(tap.url, { method: "POST", body, headers, signal: timeout.signal });
    return { status: response.status, headers: response.headers, reply: parse(await response.text()) };
  } catch {
    return null;
  }
}

async function settle(tap, answer) {
  // A full disk, or a proxy with no server behind it, may come right.
  if (!answer || answer.status > 500) {
    save({ ...tap, isStalled: true, why: answer ? sentences(answer.reply).join(" ") : "" });
    await pause(RETRY_MS * (1 + Math.random()));
    return;
  }
  showPanels(answer.reply);
  const isDone = answer.status < 400;
  const isShown = isDone ? recorded(tap, answer) : refused(tap, answer);
  document.dispatchEvent(new CustomEvent("settled", { detail: { tap, answer, isDone, isShown } }));
}

function recorded(tap, { headers }) {
  const action = headers.get("X-Action");
  const later = action ? behind(tap) : [];
  if (later[0]?.tries === 0 && !later[0].mayBeRecorded) setField(later[0], "as_of", headers.get("X-Revision"));
  for (const next of later) {
    if (next.undoes === tap.key) next.url = next.url.replace("/0/undo", `/${action}/undo`);
    save(next);
  }
  remove(tap);
  return true;
}

// Whether the refusal can be shown beside its form. If not, the tap is held, with the reason.
function refused(tap, { status, headers, reply }) {
  if (status === MISPLACED) {
    hold(tap, { reason: sentences(reply).join(" "), era: headers.get("X-Era") });
    return false;
  }
  const undoing = behind(tap).find(({ undoes }) => undoes === tap.key);
  if (undoing && status === REFUSED) {
    [tap, undoing].forEach(remove);
    return false;
  }
  const meanwhile = [...reply.querySelectorAll(".meanwhile li")].map((line) => line.textContent.trim());
  // After a 500, or once the sign-in has gone, nobody can say what became of an earlier try.
  const isCertain = status === REFUSED || (status < 500 && tap.tries === 1);
  const isConflict = tap.table && (meanwhile.length || behind(tap).length);
  if (isCertain && tap.madeOn === PAGE && !isConflict) {
    remove(tap);
    return true;
  }
  hold(tap, { reason: sentences(reply).join(" ") || BROKEN, meanwhile, isCertain });
  return false;
}

function hold(tap, held) {
  // The last first, so that none is ever at the head of the queue without the one before it.
  for (const each of [tap, ...behind(tap)].reverse()) save({ ...each, held });
}

// So that the next page need not wait to take them over.
addEventListener("pagehide", () => {
  isLeaving = true;
  for (const tap of waiting().filter(({ page }) => page === PAGE)) save({ ...tap, page: null });
});
document.addEventListener("ready", () => {
  // Not at once, since several may be going in together.
  document.addEventListener("outbox", () => queueMicrotask(sendAll));
  setInterval(sendAll, 1000);
  sendAll();
});

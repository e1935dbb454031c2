// Asking over HTTP for what the socket would push, while a browser is refused one.

// A hall of idle phones asks slowly. Control, the Herald and a rider in a bout are few.
const IDLE_MS = 5000;
const EAGER_MS = 1200;
const GIVE_UP_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {() => string} address Where to ask next.
 * @property {(push: string) => void} hear
 * @property {() => void} lose The server did not answer.
 */

/** @type {Listener | null} */
let listener = null;
// Each request has a number, so that the answer to one that has been overtaken is ignored.
let latest = 0;
let timer = 0;

export const isPolling = () => listener !== null;

function gap() {
  const isIdle = document.body.dataset.actor?.startsWith("player") && !document.querySelector("[data-eager]");
  return (isIdle ? IDLE_MS : EAGER_MS) * (0.75 + Math.random() / 2);
}

/** @param {string} address */
async function ask(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(GIVE_UP_MS) });
    // Signed out, or the campaign has gone. The page itself will say which.
    if ([403, 404].includes(response.status)) location.reload();
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

export async function pollNow() {
  if (!listener) return;
  clearTimeout(timer);
  const request = ++latest;
  // A phone in a pocket asks for nothing, and owns up to it until it has asked again.
  const push = document.hidden ? null : await ask(listener.address());
  if (request !== latest || !listener) return;
  if (push) listener.hear(push);
  else listener.lose();
  timer = setTimeout(pollNow, gap());
}

/** @param {Listener} given */
export function startPolling(given) {
  listener = given;
  pollNow();
}

export function stopPolling() {
  clearTimeout(timer);
  listener = null;
}

document.addEventListener("visibilitychange", pollNow);
// A tap's answer brings only its own panel.
document.addEventListener("answered", pollNow);

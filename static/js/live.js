// The page's one socket, or asking over HTTP if that is refused. A screen is either current, or says that it is not.
import { setServerTime } from "./clock.js";
import { fetchThisPage, parse, redraw, showPanels } from "./panels.js";
import { isPolling, pollNow, startPolling, stopPolling } from "./polling.js";

const SILENCE_MS = 5000; // the server beats every 2 s
const RETRY_MS = 400;
const PING_MS = 1500;
// Once may be a server that was just starting.
const REFUSALS_BEFORE_POLLING = 2;
const SOCKET_AGAIN_MS = 20_000;
const REFETCH_GAP_MS = 500;
const SIGNED_OUT = 4403;

const { live, ping } = document.body.dataset;
// A page that is not made of panels names some, and fetches itself again when one of those changes.
const cue = document.querySelector("[data-follow]")?.dataset.follow;
let socket = null;
let deadline = null;
let heardAt = 0;
let revision = Number(document.body.dataset.revision);
let refusals = 0;
// The panels that the last push was for. Null when they must all be sent afresh.
let heardOf = null;
let isRefetching = false;
let isBehind = false;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const drawnAs = (name) => document.querySelector(`[data-panel^="${name}-"]`).innerHTML;
const readCue = () => cue?.split(" ").map(drawnAs).join();
const panels = () => [...document.querySelectorAll("[data-panel]")];
const panelIds = () => panels().map(({ dataset }) => dataset.panel).join();

function showCurrent(isCurrent) {
  document.body.dataset.link = isCurrent ? "live" : "lost";
  document.getElementById("offline").hidden = isCurrent;
  if (!isCurrent) document.dispatchEvent(new CustomEvent("lost"));
}

function hear(push, { afterGap }) {
  const cut = push.indexOf("\n");
  const beat = JSON.parse(push.slice(0, cut));
  setServerTime(beat.now);
  const was = readCue();
  // A restored backup takes the revision back.
  const isNewEra = beat.era !== document.body.dataset.era;
  if (isNewEra) document.dispatchEvent(new CustomEvent("new-era"));
  document.body.dataset.era = beat.era;
  revision = beat.revision;
  // Before the redraw, which may play keys that were typed ahead.
  for (const panel of panels()) panel.dataset.asOf = revision;
  showPanels(parse(push.slice(cut)), { force: afterGap || isNewEra });
  isBehind ||= isNewEra || readCue() !== was;
  if (cue) refetch();
  showCurrent(true);
}

function connect({ afterGap = true } = {}) {
  const query = new URLSearchParams({ panels: panelIds() });
  let isFirst = afterGap;
  refusals += 1;
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${live}?${query}`);
  } catch {
    return startAsking();
  }
  socket.onmessage = ({ data }) => {
    refusals = 0;
    stopPolling();
    hear(data, { afterGap: isFirst });
    isFirst = false;
    expectBeat();
  };
  socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : reconnect());
  expectBeat();
}

function startAsking() {
  let asked = null;
  heardOf = null;
  startPolling({
    address() {
      asked = panelIds();
      const known = asked === heardOf && { era: document.body.dataset.era, since: revision };
      return `${live}?${new URLSearchParams({ panels: asked, ...known })}`;
    },
    hear(push) {
      heardOf = asked;
      hear(push, { afterGap: false });
    },
    lose: () => showCurrent(false),
  });
}

function hangUp() {
  clearTimeout(deadline);
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

// A socket names its panels as it connects, so a page that has changed its panels needs another.
export function watchAgain() {
  pollNow();
  if (!socket) return;
  const afterGap = document.body.dataset.link !== "live";
  hangUp();
  refusals = 0;
  connect({ afterGap });
}

// A phone that slept, or lost the Wi-Fi, can hold a socket that never closes.
function expectBeat() {
  heardAt = Date.now();
  clearTimeout(deadline);
  deadline = setTimeout(reconnect, SILENCE_MS);
}

async function reconnect() {
  if (!socket) return;
  hangUp();
  if (!isPolling()) {
    showCurrent(false);
    do await pause(RETRY_MS * (1 + Math.random()));
    while (!(await serverAnswers()));
    if (refusals >= REFUSALS_BEFORE_POLLING) startAsking();
  }
  if (isPolling()) await pause(SOCKET_AGAIN_MS * (0.5 + Math.random()));
  connect();
}

function serverAnswers() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PING_MS);
  return fetch(ping, { signal: timeout.signal }).then((response) => response.ok, () => false);
}

async function refetch() {
  if (isRefetching || !isBehind) return;
  [isRefetching, isBehind] = [true, false];
  try {
    const response = await fetchThisPage();
    if (!response.ok || response.redirected) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // Another tab has signed in as someone else.
    if (page.body.dataset.actor !== document.body.dataset.actor) return location.reload();
    document.body.dataset.revision = page.body.dataset.revision;
    redraw(document.querySelector("main"), page.querySelector("main"));
  } catch {
    isBehind = true;
    return reconnect();
  } finally {
    await pause(REFETCH_GAP_MS);
    isRefetching = false;
  }
  refetch();
}

if (live) {
  connect();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - heardAt > SILENCE_MS) reconnect();
  });
}

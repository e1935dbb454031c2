// The page's one socket. A screen is either current, or says that it is not.
import { setServerTime } from "./clock.js";
import { fetchThisPage, parse, redraw, showPanels } from "./panels.js";

const SILENCE_MS = 5000; // the server beats every 2 s
const RETRY_MS = 400;
const PING_MS = 1500;
const REFETCH_GAP_MS = 500;
const SIGNED_OUT = 4403;

const { live, ping } = document.body.dataset;
// A page that is not made of panels fetches itself again. Control's few do so after every action.
// A phone's names one of its panels, and waits for that to change.
const follower = document.querySelector("main[data-follow]");
const cue = follower?.dataset.follow;
let socket = null;
let deadline = null;
let heardAt = 0;
let revision = Number(document.body.dataset.revision);
let isRefetching = false;
let isBehind = false;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const readCue = () => (cue ? document.querySelector(`[data-panel^="${cue}-"]`).innerHTML : revision);

function showCurrent(isCurrent) {
  document.body.dataset.link = isCurrent ? "live" : "lost";
  document.getElementById("offline").hidden = isCurrent;
  if (!isCurrent) document.dispatchEvent(new CustomEvent("lost"));
}

function connect({ afterGap = true } = {}) {
  const panels = [...document.querySelectorAll("[data-panel]")].map((p) => p.dataset.panel);
  const query = new URLSearchParams({ panels, ...(follower && !cue && { follow: 1 }) });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${live}?${query}`);
  let isFirst = afterGap;
  socket.onmessage = ({ data }) => {
    const cut = data.indexOf("\n");
    const beat = JSON.parse(data.slice(0, cut));
    setServerTime(beat.now);
    const was = readCue();
    showPanels(parse(data.slice(cut)), { force: isFirst });
    isFirst = false;
    revision = beat.revision;
    isBehind ||= readCue() !== was;
    if (follower) refetch();
    showCurrent(true);
    expectBeat();
  };
  socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : reconnect());
  expectBeat();
}

function hangUp() {
  clearTimeout(deadline);
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

// A socket names its panels as it connects, so a page that has changed its panels needs another.
export function watchAgain() {
  if (!socket) return;
  const afterGap = document.body.dataset.link !== "live";
  hangUp();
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
  showCurrent(false);
  do await pause(RETRY_MS * (1 + Math.random()));
  while (!(await serverAnswers()));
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
    redraw(follower, page.querySelector("main"));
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

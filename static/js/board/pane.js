// What stands beside the Board's rows: a bout's Table, a battle, the pick of two riders, or nothing.
// Each has an address of its own, and is shown with no page load.
import { watchAgain } from "../live.js";
import { asOf } from "../panels.js";
import { waiting } from "../taps/outbox.js";
import { tableFromRow } from "./stand-in.js";

export const main = document.querySelector("main");
export const table = main.querySelector("[data-table]");

const HOME = location.pathname.replace(/(board|table|(bouts|battles)\/\d+)$/, "");

// The last sight of each, so that it can be gone back to with the Wi-Fi down.
const remembered = new Map();
let isLoading = false;

export const panelId = () => table.firstElementChild?.dataset.panel ?? "";
const isAtContest = () => /^(table|battle)-/.test(panelId());
export const isBlank = () => Boolean(table.querySelector("[data-unread]"));

// Until it is false, a key could land on a bout or an action that it was not meant for.
export const isChanging = () => isLoading || waiting().some((tap) => !tap.table && !tap.isStalled);

// Null for an address that is another page.
function panelAt(url) {
  const path = url.origin === location.origin && url.pathname.startsWith(HOME) ? url.pathname.slice(HOME.length) : "";
  const [, noun, number] = path.match(/^(bouts|battles)\/(\d+)$/) ?? [];
  if (noun) return `${noun === "bouts" ? "table" : "battle"}-${number}`;
  return { board: "", table: "riders-0" }[path] ?? null;
}

const isLost = () => document.body.dataset.link === "lost";

function cupsIn(panel) {
  const { number, dice } = panel.querySelector("[data-step=pass]")?.dataset ?? {};
  return `${number} ${dice}`;
}

// Its last sight, unless the Wi-Fi is down and the bout's row has heard of later passes.
function bestSight(id) {
  const [last, fromRow] = [remembered.get(id), isLost() && tableFromRow(id)];
  const isOutdated = !last || (fromRow && cupsIn(last) !== cupsIn(fromRow) && asOf(last) < Number(fromRow.dataset.asOf));
  return isOutdated ? fromRow : last.cloneNode(true);
}

function standIn(id) {
  const panel = bestSight(id) || document.createElement("div");
  if (!panel.firstChild) panel.innerHTML = '<p class="empty" data-unread>This opens when the server answers.</p>';
  panel.dataset.panel = id;
  // With no revision, whatever the server sends replaces it.
  Object.assign(panel.dataset, { asOf: asOf(panel), revision: 0 });
  return panel;
}

function showPane(id, isByTap) {
  if (isAtContest()) remembered.set(panelId(), table.firstElementChild);
  table.replaceChildren(...(id ? [standIn(id)] : []));
  htmx.process(table);
  main.dataset.pane = id.split("-")[0];
  isLoading = Boolean(id) && !isLost();
  table.dispatchEvent(new CustomEvent("chosen", { bubbles: true, detail: { isByTap } }));
  table.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

function narrow(joust) {
  const panels = [...main.querySelectorAll(":scope > [data-panel]")];
  const changing = panels.filter(({ dataset }) => !dataset.panel.endsWith(`-${joust}`));
  for (const { dataset } of changing) dataset.panel = dataset.panel.replace(/\d+$/, joust);
  return changing.length > 0;
}

function showAddress({ isByTap = false } = {}) {
  const id = panelAt(location);
  // A referee's Board stays at their own joust.
  const asked = main.dataset.joust ?? new URLSearchParams(location.search).get("joust");
  const isNarrowed = narrow(asked?.match(/^\d+$/)?.[0] ?? "0");
  const isOther = id !== panelId();
  if (isOther) showPane(id, isByTap);
  if (isOther || isNarrowed) watchAgain();
}

// False for an address that is another page.
function go(address, how) {
  const url = new URL(address, location);
  if (panelAt(url) === null) return false;
  // A link changes the pane or the joust, and leaves the other as it is.
  const next = url.search ? `${location.pathname}${url.search}` : `${url.pathname}${location.search}`;
  if (next !== `${location.pathname}${location.search}`) history.pushState(null, "", next);
  showAddress(how);
  return true;
}

function finishLoading() {
  if (!isLoading) return;
  isLoading = false;
  // Once whatever else listens for the redraw has had its turn.
  queueMicrotask(() => table.dispatchEvent(new CustomEvent("loaded", { bubbles: true })));
}

addEventListener("popstate", () => showAddress());
document.addEventListener("lost", () => isLoading && showPane(panelId(), false));
document.addEventListener("new-era", () => remembered.clear());
table.addEventListener("redrawn", ({ target }) => target !== table && finishLoading());

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], #unready a)");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (link && isPlain && go(link.href)) event.preventDefault();
});

document.addEventListener("tapping", ({ detail: { tap, form } }) => {
  tap.opens = form.hasAttribute("data-opens");
});

document.addEventListener("leaving", (event) => {
  const { tap, next } = event.detail;
  // An answer that comes late must not pull Control away from a bout that they have gone on to.
  const isLate = tap.isStalled || tap.href !== location.pathname;
  if ((tap.opens && isLate && isAtContest()) || go(next, { isByTap: true })) event.preventDefault();
});

// The answer to a tap at a bout that is no longer shown.
document.addEventListener("settled", ({ detail: { tap, answer } }) => {
  const panel = tap.table && tap.table !== panelId() && answer.reply.querySelector("[data-panel]");
  if (panel) remembered.set(tap.table, panel);
});

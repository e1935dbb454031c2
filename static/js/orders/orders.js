// Orders: pick a player once, and enter whatever they have handed in.
// Nothing that is typed waits for the server, so a pile of papers can be entered without looking up.
import { watchAgain } from "../live.js";
import "../pickers.js";
import { offerOrder } from "./order.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const whose = /** @type {HTMLInputElement} */ (byId("find-player"));
const tabs = /** @type {HTMLElement[]} */ ([...main.querySelectorAll("[data-shows]")]);
// Where the keyboard goes once a player is picked. A reply and a loan have only buttons.
/** @type {Record<string, string | undefined>} */
const FIRST_BOX = { papers: "find-destination", order: "find-region", note: "note-words" };
// On a touch screen, the keyboard would cover the names.
const hasKeyboard = () => matchMedia("(pointer: fine)").matches;
const slip = () => main.dataset.slip ?? "";
const firstBox = () => document.getElementById(FIRST_BOX[slip()] ?? "");
const picked = () => /** @type {HTMLInputElement | null} */ (main.querySelector("[name=player]:checked"));

function showPicked() {
  const row = picked()?.closest("label");
  if (!row) return;
  const shield = row.closest("fieldset")?.querySelector(".shield")?.cloneNode(true) ?? "";
  const state = row.querySelector("small")?.cloneNode(true) ?? "";
  const heading = document.createElement("h2");
  heading.append(shield, ` ${row.querySelector(".name")?.textContent} `, state);
  // Or a screen reader would say it again at every redraw.
  if (heading.innerHTML !== byId("picked").innerHTML) byId("picked").replaceChildren(...heading.childNodes);
}

// A reply or a loan depends on who it is from, so that is a panel of their own.
function watchTheirSlip() {
  const [holder, player] = [byId("jousters-slip"), picked()];
  const wanted = player && !firstBox() ? `jousters_slip-${player.value}` : null;
  if (wanted === (holder.firstElementChild?.getAttribute("data-panel") ?? null)) return;
  holder.replaceChildren();
  if (wanted) {
    const panel = document.createElement("div");
    Object.assign(panel.dataset, { panel: wanted, revision: "0" });
    holder.append(panel);
  }
  watchAgain();
}

/** @param {string} name */
function showSlip(name) {
  main.dataset.slip = name;
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.shows === name));
  whose.dataset.search = FIRST_BOX[name] ?? "";
  if (name === "order") offerOrder(picked());
  watchTheirSlip();
}

/** @param {boolean} isByTap */
function takeUpPicked(isByTap) {
  whose.value = "";
  whose.dispatchEvent(new Event("input", { bubbles: true }));
  main.classList.add("entering");
  showPicked();
  showSlip(slip());
  if (isByTap && hasKeyboard()) firstBox()?.focus();
  if (!byId("senders").offsetParent) scrollTo(0, 0);
}

main.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches("[name=player]")) {
    // The arrow keys go through radio buttons by clicking each, and must keep the focus.
    takeUpPicked(event.isTrusted && !target.matches(":focus-visible"));
  } else if (target.dataset.shows) {
    showSlip(target.dataset.shows);
    if (hasKeyboard()) (picked() ? firstBox() : whose)?.focus();
  } else if (target.id === "to-the-houses") {
    main.classList.remove("entering", "editing");
    picked()?.scrollIntoView({ block: "center" });
  }
});

main.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const box = /** @type {HTMLInputElement} */ (event.target);
  if (!step || !(box === whose || box === firstBox()) || box.value) return;
  const now = tabs.findIndex((tab) => tab.dataset.shows === slip());
  showSlip(tabs.at((now + step) % tabs.length)?.dataset.shows ?? "");
  ((box !== whose && firstBox()) || whose).focus();
});

// Ready for the next, after the form has put the focus in its own first box.
main.addEventListener("reset", ({ target }) => {
  if (hasKeyboard() && byId("slips").contains(/** @type {Node} */ (target))) queueMicrotask(() => whose.focus());
});
main.addEventListener("redrawn", showPicked);

document.addEventListener("ready", () => {
  showSlip(slip());
  const asked = Number(new URLSearchParams(location.search).get("player"));
  const radio = /** @type {HTMLElement | null} */ (main.querySelector(`#player-${asked} input`));
  radio?.click();
  if (hasKeyboard() && main.dataset.openedAt !== "inbox" && !main.matches(".editing")) (radio ? firstBox() : whose)?.focus();
});

// The taps that the server has not yet answered. They outlive the page, in localStorage.
//
// A tap has its `key`, the `actor` whose page it was made on, and the `url` and `fields` to post.
// `page` is the page that is sending it. If it is `held`, it waits for a person to keep or drop it.
import { lasting } from "../stores.js";

const PREFIX = "tiltyard-tap:";

// Not randomUUID, which plain http does not have.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const PAGE = newKey();
export const ACTOR = document.body.dataset.actor;
export const DEVICE = lasting.get("tiltyard-device") ?? newKey();
lasting.set("tiltyard-device", DEVICE);

// Those that must not outlive the page, such as a password.
const transient = new Map();

const announce = () => document.dispatchEvent(new CustomEvent("outbox"));

// This actor's, in the order that they were made.
export function taps() {
  const names = lasting.names().filter((name) => name.startsWith(PREFIX));
  const stored = names.map((name) => JSON.parse(lasting.get(name)));
  const all = [...stored.filter((tap) => tap && tap.actor === ACTOR), ...transient.values()];
  return all.sort((one, other) => one.order - other.order);
}

export const waiting = () => taps().filter((tap) => !tap.held);

// Storage is full, so it would be lost with this page.
export const isUnstored = (tap) => lasting.isOnlyInMemory(PREFIX + tap.key);

// One item a tap, so that two tabs cannot overwrite each other's.
export function save(tap) {
  if (tap.isTransient) transient.set(tap.key, tap);
  else lasting.set(PREFIX + tap.key, JSON.stringify(tap));
  announce();
}

// At the back of the queue, as this page's to send.
export function add(tap) {
  const order = (taps().at(-1)?.order ?? 0) + 1;
  save({ ...tap, order, page: PAGE, madeOn: PAGE, madeAt: Date.now(), claimedAt: Date.now(), tries: 0 });
}

export function remove(tap) {
  transient.delete(tap.key);
  lasting.remove(PREFIX + tap.key);
  announce();
}

export const hasField = (tap, name) => tap.fields.some(([other]) => other === name);

export function setField(tap, name, value) {
  tap.fields = [...tap.fields.filter(([other]) => other !== name), [name, String(value)]];
}

addEventListener("storage", announce);
addEventListener("beforeunload", (event) => taps().some(isUnstored) && event.preventDefault());

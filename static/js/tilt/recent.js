// The quick tilts that this browser has ridden, the latest first. The server keeps none.
const KEY = "tiltyard-tilts";
const MOST = 50;

// Storage can be forbidden or full. A tilt is ridden just as well without the list.
export function recent() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter(({ address }) => address.startsWith("/"));
  } catch {
    return [];
  }
}

function keep(tilts) {
  try {
    localStorage.setItem(KEY, JSON.stringify(tilts.slice(0, MOST)));
  } catch {
    // As above.
  }
}

// An address lists all that was done, so a later one begins with the whole of an earlier one.
function leadsTo(earlier, later) {
  const moves = ({ address }) => new URL(address, location).searchParams.get("entries") ?? "";
  return earlier.id === later.id && (!moves(earlier) || `${moves(later)}.`.startsWith(`${moves(earlier)}.`));
}

// Only a later point of the same ride takes a tilt's place. One that went another way is listed beside it.
export function remember(tilt) {
  if (recent().some((known) => leadsTo(tilt, known))) return;
  keep([tilt, ...recent().filter((known) => !leadsTo(known, tilt))]);
}

export const forget = (address) => keep(recent().filter((tilt) => tilt.address !== address));

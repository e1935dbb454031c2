// The quick tilts that this browser has ridden, the latest first. The server keeps none.
const KEY = "tiltyard-tilts";
const MOST = 20;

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

const besides = (id) => recent().filter((tilt) => tilt.id !== id);

export const remember = (tilt) => keep([tilt, ...besides(tilt.id)]);
export const forget = (id) => keep(besides(id));

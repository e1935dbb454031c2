// The server owns the clock. This only counts down from its last reading.
// It counts by performance.now, since this device's own clock may be put back meanwhile.
let skew = Date.now() - performance.now();

export function setServerTime(now) {
  skew = now - performance.now();
}

function tick() {
  const clock = document.querySelector("[data-clock]");
  if (!clock) return;
  const { left, at, running } = clock.dataset;
  const elapsed = running ? Math.max((performance.now() + skew) / 1000 - Number(at), 0) : 0;
  const seconds = Math.ceil(Number(left) - elapsed);
  const size = Math.abs(seconds);
  const figures = `${Math.floor(size / 60)}:${String(size % 60).padStart(2, "0")}`;
  const text = seconds < 0 ? `+${figures} overtime` : figures;
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("overtime", seconds < 0);
  for (const warning of document.querySelectorAll("[data-needs-seconds]")) {
    warning.hidden = Number(warning.dataset.needsSeconds) <= seconds;
  }
  for (const queue of document.querySelectorAll("[data-ends-in]")) showRoom(queue, seconds);
}

// The server says when each queued bout should end. Only this side has the clock running.
function showRoom(queue, seconds) {
  const ends = queue.dataset.endsIn.trim().split(" ").map(Number);
  const fit = ends.filter((end) => end <= seconds).length;
  const some = `Time for ${fit ? `about ${fit}` : "none"} of ${ends.length} queued`;
  const text = fit === ends.length ? "Time for the whole queue" : some;
  if (queue.textContent !== text) queue.textContent = text;
}

setInterval(tick, 250);
document.addEventListener("redrawn", tick);
tick();

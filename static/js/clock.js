// The server owns the clock. This only counts down from its last reading.
let skew = 0;

export function setServerTime(now) {
  skew = now - Date.now();
}

function tick() {
  const clock = document.querySelector("[data-clock]");
  if (!clock) return;
  const { left, at, running } = clock.dataset;
  const elapsed = running ? (Date.now() + skew) / 1000 - Number(at) : 0;
  const seconds = Math.ceil(Number(left) - elapsed);
  const size = Math.abs(seconds);
  const figures = `${Math.floor(size / 60)}:${String(size % 60).padStart(2, "0")}`;
  const text = seconds < 0 ? `+${figures} overtime` : figures;
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("overtime", seconds < 0);
  for (const warning of document.querySelectorAll("[data-needs-seconds]")) {
    warning.hidden = Number(warning.dataset.needsSeconds) <= seconds;
  }
}

setInterval(tick, 250);
document.addEventListener("redrawn", tick);
tick();

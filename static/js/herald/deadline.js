// Says when the phase's clock will run out, by this device's time of day.
const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

function showDeadline() {
  const deadline = document.querySelector("[data-deadline]");
  const clock = document.querySelector("[data-clock]");
  if (!deadline || !clock) return;
  const { left, at, running } = clock.dataset;
  const isCountingDown = running && Number(left) > 0;
  deadline.textContent = isCountingDown ? `, by ${TIME.format((Number(at) + Number(left)) * 1000)}` : "";
}

document.addEventListener("redrawn", showDeadline);
showDeadline();

// Rings once for each phase: when its clock runs out, or when Control ends it sooner.
const NOTES_HZ = [784, 659, 523];
const RING_SECONDS = 2;

const button = document.getElementById("chime");
const clock = document.querySelector("[data-panel=clock-0]");
// Browsers allow sound only after a tap, so the chime is off whenever the page loads.
let audio = null;
let last = read();

function read() {
  return {
    phase: clock.querySelector(".name")?.textContent,
    hasTimeLeft: clock.querySelector("[data-clock]:not(.overtime)") !== null,
  };
}

function ring() {
  NOTES_HZ.forEach((frequency, nth) => {
    const start = audio.currentTime + nth * 0.45;
    const [bell, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.4, start).exponentialRampToValueAtTime(0.001, start + RING_SECONDS);
    bell.connect(volume).connect(audio.destination);
    bell.start(start);
    bell.stop(start + RING_SECONDS);
  });
}

button.addEventListener("click", () => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  button.setAttribute("aria-pressed", Boolean(audio));
  // So that the volume can be set.
  if (audio) ring();
});

new MutationObserver(() => {
  const now = read();
  if (audio && last.hasTimeLeft && (now.phase !== last.phase || !now.hasTimeLeft)) ring();
  last = now;
}).observe(clock, { childList: true, subtree: true });

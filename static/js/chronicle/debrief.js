// Turns the slides by a presenter's clicker, and shrinks one that is too full for its page.
const SMALLEST = 0.5;
const STEP = 0.04;
const LINKS = { ArrowRight: "next", PageDown: "next", " ": "next", ArrowLeft: "prev", PageUp: "prev" };

function fit(slide) {
  for (let scale = 1; scale >= SMALLEST; scale -= STEP) {
    slide.style.setProperty("--scale", scale);
    if (slide.scrollHeight <= slide.clientHeight) return;
  }
}

const fitAll = () => document.querySelectorAll(".slide").forEach(fit);
const turn = (way) => document.querySelector(`a[rel="${way}"]`)?.click();

addEventListener("resize", fitAll);
fitAll();

if (document.querySelector(".projected")) {
  document.querySelector(".slide").addEventListener("click", () => turn("next"));
  document.addEventListener("keydown", (event) => {
    if (!LINKS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    turn(LINKS[event.key]);
  });
}

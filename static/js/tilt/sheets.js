// Lists this browser's quick tilts above the empty sheets.
import { fromTemplate } from "../notices.js";
import { forget, recent } from "./recent.js";

const section = document.getElementById("recent");

function row({ riders, stage, address, at }) {
  const item = fromTemplate("blank-tilt");
  Object.assign(item.querySelector("a"), { href: address, textContent: riders });
  const when = new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  item.querySelector("small").textContent = `${stage} · ${when}`;
  const button = item.querySelector("button");
  button.setAttribute("aria-label", `Forget ${riders}`);
  button.addEventListener("click", () => {
    forget(address);
    draw();
  });
  return item;
}

function draw() {
  const tilts = recent();
  section.hidden = !tilts.length;
  section.querySelector("ul").replaceChildren(...tilts.map(row));
}

draw();
// Back can bring the page from the browser's cache, as it was before the ride.
addEventListener("pageshow", draw);

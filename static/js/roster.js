// The import's preview. Each changed choice is sent as an answer, and the preview is drawn again.
import { morph } from "./morph.js";
import { warn } from "./notices.js";

const NOT_TAKEN = "That choice was not taken. Check that Tiltyard is running, and make it again.";

const preview = document.getElementById("preview");
// Those that the preview does not show yet.
let answers = [];
let latest = null;

preview?.addEventListener("change", ({ target }) => {
  answers.push(`${target.dataset.key}=${target.value}`);
  revise();
});

async function revise() {
  const request = (latest = fetchPreview());
  // Or it would import something other than what the choices show.
  allowImport(false);
  const fresh = await request;
  if (request !== latest) return;
  answers = [];
  if (fresh) morph(preview, fresh);
  else warn(NOT_TAKEN);
  // One answer can displace another, and a list that was touched no longer follows its markup.
  for (const option of preview.querySelectorAll("option[selected]")) option.selected = true;
  allowImport(true);
}

async function fetchPreview() {
  const body = new FormData(document.getElementById("confirm"));
  for (const answer of answers) body.append("answer", answer);
  try {
    const response = await fetch(preview.dataset.revise, { method: "POST", body });
    if (!response.ok) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html").body;
  } catch {
    return null;
  }
}

function allowImport(isAllowed) {
  preview.querySelector("#confirm button")?.toggleAttribute("disabled", !isAllowed);
}

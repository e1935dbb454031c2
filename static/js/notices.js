// What the server said of the last tap: beside a field, or at the foot of the screen.
const SUCCESS_MS = 8000;
const MOST_KEPT = 2;

const tray = document.getElementById("notices");
let fading = null;

export function showNotice(notice, { keeping = [] } = {}) {
  clearTimeout(fading);
  for (const old of [...tray.children]) if (!keeping.includes(old)) old.remove();
  if (notice) tray.append(notice);
  htmx.process(tray);
  fadeSuccess();
}

// For entries typed without looking up. A refusal stays, until a later entry is about the same thing.
export function addNotice(notice, about) {
  const others = [...tray.querySelectorAll(".refused[data-about]")].filter(({ dataset }) => dataset.about !== about);
  if (notice) notice.dataset.about = about;
  showNotice(notice, { keeping: others.slice(-MOST_KEPT) });
}

export const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
export const warn = (sentence) => say("blank-warning", sentence);
export const showDone = (sentence) => say("blank-done", sentence);

function say(blank, sentence) {
  const notice = fromTemplate(blank);
  notice.querySelector("p").textContent = sentence;
  showNotice(notice);
}

export function clearErrors(form) {
  for (const error of form.querySelectorAll("[data-field]")) error.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}

// Returns the sentences that have no field in view to stand beside.
export function placeErrors(form, errors) {
  return errors.filter((error) => {
    const input = form.isConnected && form.querySelector(`[name="${CSS.escape(error.dataset.field)}"]`);
    const field = input && input.closest(".field");
    if (!field) return true;
    error.id = `error-${error.dataset.field}`;
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-errormessage", error.id);
    field.append(error);
    field.closest("details")?.setAttribute("open", "");
    error.scrollIntoView({ block: "nearest" });
    return false;
  });
}

function fadeSuccess() {
  const done = tray.querySelector(".done");
  if (done) fading = setTimeout(() => done.remove(), SUCCESS_MS);
}

tray.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.closest(".notice").remove());
document.addEventListener("keydown", ({ key }) => key === "Escape" && showNotice());
fadeSuccess();

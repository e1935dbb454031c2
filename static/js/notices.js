// What the server said of the last tap: beside a field, or at the foot of the screen.
const SUCCESS_MS = 8000;

const tray = document.getElementById("notices");
let fading = null;

export function showNotice(notice) {
  clearTimeout(fading);
  tray.replaceChildren(...(notice ? [notice] : []));
  htmx.process(tray);
  fadeSuccess();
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
  if (tray.querySelector(".done")) fading = setTimeout(showNotice, SUCCESS_MS);
}

tray.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && showNotice());
document.addEventListener("keydown", ({ key }) => key === "Escape" && showNotice());
fadeSuccess();

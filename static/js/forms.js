// Every form that htmx posts: its one-time key, the guard against double taps, and its answer.
import { clearErrors, placeErrors, showNotice, warn } from "./notices.js";
import { parse, showPanels } from "./panels.js";

const DOUBLE_TAP_MS = 400;
const UNSENT = "That did not reach the server, or its answer was lost. Sending it again is safe.";
const BROKEN = "The server could not record that. What you typed is still here.";

const keys = new WeakMap();
// An overruling is sent from the notice, on behalf of the form that was refused.
let refusedForm = null;

// Not randomUUID, which plain http does not have.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const csrfToken = () => document.cookie.match(/(?:^|; )tiltyard_csrf=([^;]+)/)?.[1];

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const form = detail.elt;
  if (detail.verb !== "post") return;
  if (!keys.has(form)) keys.set(form, newKey());
  detail.parameters.key = keys.get(form);
  detail.headers["X-CSRFToken"] = csrfToken();
  const panel = origin(form).closest("[data-panel]");
  if (panel) detail.headers["X-Panel"] = panel.dataset.panel;
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  form.setAttribute("aria-busy", "true");
  document.dispatchEvent(new CustomEvent("sending"));
  // On the request itself, since a push may take the form off the page before the answer comes.
  // And before htmx hears of it, so that a tap queued behind this one sends the new `seen`.
  let isDone = false;
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState === XMLHttpRequest.DONE) isDone = answer(form, xhr);
  });
  xhr.addEventListener("loadend", () => {
    form.removeAttribute("aria-busy");
    document.dispatchEvent(new CustomEvent("answered", { detail: { isDone } }));
  });
});

// Tapping again while the answer is awaited is impatience, not a second action.
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.elt.hasAttribute("aria-busy")) event.preventDefault();
});

function origin(form) {
  return (form.matches(".overrule") && refusedForm) || form;
}

function answer(sender, xhr) {
  if (xhr.status === 0 || xhr.status === 500) {
    warn(xhr.status ? BROKEN : UNSENT);
    return false;
  }
  // The page is leaving. The form keeps its key, in case it is tapped again meanwhile.
  if (xhr.getResponseHeader("HX-Redirect")) return true;

  const form = origin(sender);
  const reply = parse(xhr.responseText);
  const isDone = xhr.status < 400;
  clearErrors(form);
  if (isDone) keys.delete(form);
  if (isDone && "reset" in form.dataset) form.reset();
  refusedForm = isDone ? null : form;
  showPanels(reply);

  const unplaced = placeErrors(form, [...reply.querySelectorAll("[data-field]")]);
  const notice = reply.querySelector(".notice");
  if (notice || (isDone && !unplaced.length)) showNotice(notice);
  else if (unplaced.length) warn(unplaced.map((error) => error.textContent).join(" "));
  else if (xhr.status === 422) showNotice();
  else warn(BROKEN);
  return isDone;
}

// An overruling would send what was typed before, so it goes when the form changes.
document.addEventListener("input", ({ target }) => {
  if (refusedForm && target.form === refusedForm) showNotice();
});

// A quick answer can put a fresh button under the second half of a double tap. So the spot that
// was tapped is covered for a moment, and the rest of the screen stays ready.
document.addEventListener("click", ({ target, detail: taps }) => {
  const button = target.closest("form[hx-post] button:not([type=button])");
  if (!button || !taps) return;
  const { left, top, width, height } = button.getBoundingClientRect();
  const cover = Object.assign(document.createElement("div"), { className: "just-tapped" });
  for (const [edge, px] of Object.entries({ left, top, width, height })) cover.style[edge] = `${px}px`;
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
});

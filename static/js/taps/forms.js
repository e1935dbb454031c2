// Every form with hx-post. htmx gathers its fields; the outbox posts them; this shows the answer.
//
// On a form:
//   data-label        names the tap while it waits, where its button would tell a secret or too little
//   data-ask          asks first, for what cannot be undone
//   data-edits        sends `changed`, which its view reads with campaign/forms/edits.py
//   data-transient    keeps the tap out of storage
//   data-queues       takes another tap while one waits, which other forms ignore as impatience
//   data-reset        takes a different tap while one waits, and empties once recorded
//   data-rapid=FIELD  empties at once; a refusal stays until another entry has the same FIELD
//   data-opens        brings its bout to the Board's Table, unless Control has gone on to another
import { addNotice, clearErrors, placeErrors, showDone, showNotice, warn } from "../notices.js";
import { asOf } from "../panels.js";
import { label } from "./label.js";
import { ask } from "./question.js";
import { ACTOR, DEVICE, PAGE, add, hasField, newKey, setField, taps, waiting } from "./outbox.js";
import "./referee.js";
import "./sender.js";

const DOUBLE_TAP_MS = 400;
const BROKEN = "The server could not record that. What you typed is still here.";
const STILL_WAITING = "Not taken, since this form’s last tap is still waiting. Tiltyard keeps trying that one.";

// The form of each tap made on this page, by the tap's key.
const origins = new Map();
// An overruling is sent from the notice, on behalf of the form that was refused.
let refusedForm = null;
let isLeaving = false;

// What a form is for, which a redraw or a reload leaves the same.
function identity(form) {
  const fixed = [...form.querySelectorAll("[type=hidden], button[name]")].map(({ name, value }) => [name, value]);
  return JSON.stringify([form.getAttribute("hx-post"), form.id, fixed]);
}

const typedIn = (form) => JSON.stringify([...new FormData(form)]);

// Tapping again while the answer is awaited is impatience, unless the form is for one thing after
// another, and now says something else.
function isSecondTap(tap, form) {
  if (!form.hasAttribute("aria-busy")) return false;
  const earlier = waiting().filter((other) => other.form === tap.form);
  const isRepeat = earlier.some((other) => other.content === tap.content);
  if (!isRepeat && form.matches("[data-reset]")) return false;
  if (!isRepeat || earlier.some(({ isStalled }) => isStalled)) warn(STILL_WAITING);
  return true;
}

function tapOf(sender, { path, formData, timeout, triggeringEvent }) {
  const form = (sender.matches(".follow-up") && refusedForm) || sender;
  const panel = form.closest("[data-panel]");
  const tap = {
    key: newKey(),
    actor: ACTOR,
    url: path,
    fields: [...formData],
    timeout,
    label: label(form, sender === form ? triggeringEvent?.submitter : null),
    form: identity(form),
    typed: typedIn(form),
    content: JSON.stringify([...formData]),
    panel: panel?.dataset.panel ?? "",
    // The bout or battle, if this is one.
    table: panel?.querySelector("[data-contest]") ? panel.dataset.panel : "",
    href: location.pathname,
    isRapid: sender.matches("[data-rapid]"),
    isMultipart: form.hasAttribute("hx-encoding"),
    isTransient: !ACTOR || form.hasAttribute("data-transient"),
  };
  for (const [name, value] of Object.entries({ key: tap.key, actor: ACTOR ?? "", device: DEVICE })) {
    setField(tap, name, value);
  }
  // An overruling sends its form again, with what was on the screen the first time.
  if (document.body.dataset.era && !hasField(tap, "era")) {
    setField(tap, "era", document.body.dataset.era);
    setField(tap, "as_of", asOf(form));
  }
  return { tap, form };
}

document.addEventListener("htmx:configRequest", (event) => {
  if (event.detail.verb !== "post") return;
  event.preventDefault();
  const sender = event.detail.elt;
  const { tap, form } = tapOf(sender, event.detail);
  if (isLeaving || isSecondTap(tap, form)) return;
  const send = () => {
    const tapping = new CustomEvent("tapping", { cancelable: true, detail: { tap, form } });
    if (!document.dispatchEvent(tapping)) return;
    origins.set(tap.key, form);
    // Behind a tap that is held, it too took for granted what did not happen.
    const before = taps().findLast(({ table, held }) => table && table === tap.table && held);
    add({ ...tap, held: tap.isAside ? null : before?.held });
    if (tap.isRapid) {
      form.reset();
      form.querySelector("input").focus();
    }
  };
  if (sender.dataset.ask) ask(sender.dataset.ask, tap.label, send);
  else send();
});

function markBusy() {
  const busy = new Set(waiting().map((tap) => tap.form));
  for (const form of document.querySelectorAll("form[hx-post]:not([data-queues])")) {
    if (busy.size && busy.has(identity(form))) form.setAttribute("aria-busy", "true");
    else form.removeAttribute("aria-busy");
  }
}

for (const name of ["ready", "outbox", "redrawn"]) document.addEventListener(name, markBusy);

document.addEventListener("settled", ({ detail: { tap, answer, isDone, isShown } }) => {
  const form = origins.get(tap.key);
  if (isShown) {
    origins.delete(tap.key);
    show(tap, form, answer, isDone);
  }
  document.dispatchEvent(new CustomEvent("answered", { detail: { tap, form, isDone } }));
});

function show(tap, form, { headers, reply }, isDone) {
  const next = headers.get("HX-Redirect");
  // The Board shows some addresses without leaving the page.
  if (next && form && document.dispatchEvent(new CustomEvent("leaving", { cancelable: true, detail: { tap, next } }))) {
    isLeaving = true;
    // Or Back would offer it again, filled in.
    form.reset();
    location.href = next;
    return;
  }
  // The field that says what each of a rapid form's entries is about.
  const rapid = form?.dataset.rapid;
  if (form) clearErrors(form);
  if (isDone && form?.matches("[data-reset]:not([data-rapid])") && typedIn(form) === tap.typed) form.reset();
  refusedForm = isDone && !rapid ? null : form;

  const errors = [...reply.querySelectorAll("[data-field]")];
  const unplaced = form ? placeErrors(form, errors) : errors;
  const notice = reply.querySelector(".notice");
  // A secret is read back only on the page that it was typed on.
  if (notice?.dataset.cover && tap.href !== location.pathname) notice.querySelector("p").textContent = notice.dataset.cover;
  if (rapid && (notice || errors.length > unplaced.length)) addNotice(notice, new URLSearchParams(tap.fields).get(rapid));
  else if (notice) showNotice(notice);
  else if (unplaced.length) warn(unplaced.map((error) => error.textContent).join(" "));
  else if (!isDone && !errors.length) warn(BROKEN);
  // Away from the page that it was made on, nothing else would say so.
  else if (isDone && tap.madeOn !== PAGE && (next || tap.href !== location.pathname)) showDone(`Recorded: ${tap.label}`);
  else showNotice();
}

// An overruling would send what was typed before, so it goes when the form changes.
document.addEventListener("input", ({ target }) => {
  if (refusedForm && target.form === refusedForm && !refusedForm.matches("[data-rapid]")) showNotice();
});

// A quick answer can put a fresh button under the second half of a double tap. So the spot that
// was tapped is covered for a moment, and the rest of the screen stays ready.
document.addEventListener(
  "click",
  ({ target, detail: clicks }) => {
    const button = target.closest("form[hx-post] button:not([type=button])");
    if (!button || !clicks) return;
    const { left, top, width, height } = button.getBoundingClientRect();
    const cover = Object.assign(document.createElement("div"), { className: "just-tapped" });
    for (const [edge, px] of Object.entries({ left, top, width, height })) cover.style[edge] = `${px}px`;
    document.body.append(cover);
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  },
);

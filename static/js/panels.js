import { keepEntries } from "./entries.js";
import { keepFocus } from "./focus.js";
import { morph } from "./morph.js";

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// The header leaves a waiting notice for the page that a tap is leading to.
export const fetchThisPage = () => fetch(location.href, { headers: { "X-Background": "yes" } });

// The revision as of which that part of the page is known to be current.
export function asOf(element) {
  const { revision = 0, asOf: heard = 0 } = (element.closest("[data-panel]") ?? document.body).dataset;
  return Math.max(revision, heard);
}

export function redraw(old, fresh) {
  old.dispatchEvent(new CustomEvent("redrawing", { bubbles: true }));
  const restoreFocus = keepFocus(old);
  const restoreEntries = keepEntries(old);
  morph(old, fresh);
  restoreEntries();
  htmx.process(old);
  old.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
  restoreFocus();
}

// A panel can come by socket or with the answer to a tap, in either order. The newer wins,
// except just after connecting: a restored backup takes the revision back.
export function showPanels(fragment, { force = false } = {}) {
  for (const fresh of fragment.querySelectorAll("[data-panel]")) {
    const old = document.querySelector(`[data-panel="${fresh.dataset.panel}"]`);
    if (old && (force || Number(fresh.dataset.revision) >= Number(old.dataset.revision))) {
      old.dataset.revision = fresh.dataset.revision;
      redraw(old, fresh);
    }
  }
}

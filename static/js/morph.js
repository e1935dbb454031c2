// Bring part of the page up to date in place, so that focus, typing and open covers are kept.
// Whatever must not be reused, such as one pass's form for the next, carries its own id.

// Set in the browser, and unknown to the server.
const LOCAL = new Set(["open", "aria-busy", "aria-invalid", "aria-errormessage", "data-done", "tabindex"]);

// What a control is for, so that the focus never stays on one that has come to mean something else.
function meaning(element) {
  const control = element.matches("label") ? element.querySelector("input") : element;
  const names = control?.matches("option, button, [type=checkbox], [type=radio]") ? ["name", "value"] : ["name", "hx-post"];
  return names.map((name) => control?.getAttribute(name));
}

function likeness(element) {
  const id = element.getAttribute("id");
  // A form with an id stays itself when its address changes, as when Pause becomes Start.
  if (id && !element.matches("input")) return id;
  return [id, element.tagName, element.classList[0], ...meaning(element)].join();
}

export function morph(old, fresh) {
  const kept = [...old.childNodes].filter((node) => !node.dataset?.local);
  const alike = new Map();
  for (const element of kept.filter((node) => node.nodeType === Node.ELEMENT_NODE)) {
    alike.set(likeness(element), [...(alike.get(likeness(element)) ?? []), element]);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const match = node.nodeType === Node.ELEMENT_NODE && alike.get(likeness(node))?.shift();
    return match ? patch(match, node) : node;
  });

  const staying = new Set(wanted);
  for (const node of kept) if (!staying.has(node)) node.remove();
  let cursor = old.firstChild;
  for (const node of wanted) {
    while (cursor?.dataset?.local) cursor = cursor.nextSibling;
    if (node === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(node, cursor);
  }
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  for (const name of old.getAttributeNames()) {
    if (!LOCAL.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!LOCAL.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // An element that fetches its own contents keeps them.
  if (!old.hasAttribute("hx-get")) morph(old, fresh);
  return old;
}

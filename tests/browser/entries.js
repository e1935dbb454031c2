// Given to a page by entries.py. It returns a sentence for each entry that a redraw spoils.
//
// It works on a copy of each live part of the page, so that the page itself is left as it was.
export async function spoiledByARedraw() {
  // With the Wi-Fi down, the module cannot be fetched.
  if (document.querySelector("#waiting:not([hidden]), #offline:not([hidden])")) return { faults: [], forms: 0 };
  const folder = document.querySelector("link[rel=icon]").href.replace("icon.svg", "js");
  const { redraw } = await import(`${folder}/panels.js`);
  const faults = [];
  let forms = 0;

  const fieldsOf = (form) => [...form.querySelectorAll("[name]:is(input:not([type=hidden], [type=file]), select, textarea):enabled")];
  const sent = (form) => JSON.stringify([...new FormData(form)].sort());
  const realForms = (part) => [...part.querySelectorAll("form:not([data-decoy])")];

  function enterSomething(field, n) {
    if (field.matches("select")) field.selectedIndex = [...field.options].findLastIndex((option) => !option.disabled);
    else if (field.matches("[type=radio]")) field.checked = true;
    else if (field.matches("[type=checkbox]")) field.checked = n % 2 === 0;
    else field.value = String(n + 1);
    // Or choosing would load another page.
    field.removeAttribute("data-submit");
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // Another form before each form, and another choice before each choice.
  function moveEverythingDown(part) {
    for (const form of realForms(part)) {
      const decoy = form.cloneNode(true);
      for (const each of [decoy, ...decoy.querySelectorAll("[id]")]) each.removeAttribute("id");
      decoy.setAttribute("hx-post", "/decoy");
      decoy.dataset.decoy = "yes";
      form.before(decoy);
      for (const option of form.querySelectorAll("option:not([value=''])")) option.before(new Option("Decoy", `${option.value}0000`));
      for (const tick of form.querySelectorAll("[type=checkbox], [type=radio]")) {
        const other = (tick.closest("label") ?? tick).cloneNode(true);
        const input = other.querySelector("input") ?? other;
        Object.assign(input, { value: `${tick.value}0000`, defaultChecked: false });
        (tick.closest("label") ?? tick).before(other);
      }
    }
  }

  for (const live of document.querySelectorAll("main[data-follow], [data-panel]")) {
    const afresh = () => {
      const part = Object.assign(document.createElement("div"), { innerHTML: live.innerHTML });
      // Or an open one would close its twin on the page.
      for (const details of part.querySelectorAll("details")) details.removeAttribute("name");
      return part;
    };
    const copy = afresh();
    if (!realForms(copy).flatMap(fieldsOf).length) continue;
    for (const name of ["redrawing", "redrawn"]) copy.addEventListener(name, (event) => event.stopPropagation());
    // Nothing in it may fetch or post.
    copy.setAttribute("hx-disable", "");
    document.body.append(copy);
    realForms(copy).flatMap(fieldsOf).forEach(enterSomething);
    const before = realForms(copy).map(sent);
    forms += before.length;

    const moved = afresh();
    moveEverythingDown(moved);
    redraw(copy, moved);
    realForms(copy).forEach((form, n) => {
      if (sent(form) !== before[n]) faults.push(`${form.getAttribute("hx-post")} had ${before[n]}, and has ${sent(form)}`);
    });

    const chosen = realForms(copy).map((form) => fieldsOf(form).filter((field) => field.matches("select") && field.value && !field.selectedOptions[0].defaultSelected && field.selectedIndex > 0).map(({ name, value }) => ({ name, value })));
    const fewer = afresh();
    realForms(fewer).forEach((form, n) => {
      for (const { name, value } of chosen[n]) form.querySelector(`select[name="${name}"] [value="${value}"]`).remove();
    });
    redraw(copy, fewer);
    realForms(copy).forEach((form, n) => {
      for (const { name } of chosen[n]) {
        const isEmptied = !new FormData(form).has(name) && form.querySelector(`[data-gone][data-field="${name}"]`);
        if (!isEmptied) faults.push(`${form.getAttribute("hx-post")} does not say that its ${name} has gone`);
      }
    });
    copy.remove();
  }
  return { faults, forms };
}

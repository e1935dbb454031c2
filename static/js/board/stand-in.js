// A cup bout's Table made from its row on the Board, so that Control can go to it with the Wi-Fi down.
import { fromTemplate } from "../notices.js";
import { asOf } from "../panels.js";

/**
 * @param {string} id The Table's panel, such as "table-7".
 * @returns {HTMLElement | null} Null unless it is at a pass, which is all that needs no server.
 */
export function tableFromRow(id) {
  const row = document.querySelector(`#${id.replace("table-", "bout-")} > [data-number]`);
  if (!(row instanceof HTMLAnchorElement)) return null;
  const { number, dice = "", ties, recordedBy = "", recordedOn } = row.dataset;
  const riders = [...row.querySelectorAll(".name")].map((name) => name.textContent);
  const panel = document.createElement("div");
  panel.append(fromTemplate("blank-table"));
  panel.dataset.asOf = String(asOf(row));

  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (panel.querySelector(selector));
  const left = dice.split(",").map((count, side) => `${riders[side]} ${count}`);
  part("[data-referee]").dataset.referee = recordedOn;
  part("[data-referees-name]").textContent = recordedBy;
  part("[data-referee] form").setAttribute("hx-post", `${row.pathname}/take-over`);
  part("[data-standing]").textContent = `Pass ${number}. Dice left: ${left.join(", ")}.`;
  part("[data-step=pass]").setAttribute("hx-post", `${row.pathname}/pass`);
  Object.assign(part("[data-step=pass]").dataset, { number, dice, ties });
  riders.forEach((name, side) => {
    part(`h2.side-${side}`).textContent = name;
    part(`form .side-${side}`).dataset.rider = name ?? "";
    part(`form .side-${side} [data-name]`).textContent = name;
  });
  return panel;
}

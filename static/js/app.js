import "./clock.js";
import "./crier.js";
import "./forms.js";
import "./live.js";
import "./search.js";
import "./table.js";

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

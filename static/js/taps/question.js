// For the few things that nothing can undo.
import { fromTemplate, showNotice } from "../notices.js";

export function ask(sentence, goAhead, then) {
  const notice = fromTemplate("blank-question");
  notice.querySelector("p").textContent = sentence;
  const yes = notice.querySelector("[data-yes]");
  yes.textContent = `Yes, ${goAhead[0].toLowerCase() + goAhead.slice(1)}`;
  yes.addEventListener("click", () => {
    showNotice();
    then();
  });
  showNotice(notice);
  // Not Yes, which a second press of Enter would answer.
  notice.querySelector("[data-dismiss]").focus();
}

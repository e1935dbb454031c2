// Turns through whatever does not fit. herald.css lays the pages out side by side.
import { move } from "../motion.js";

const PAGE_MS = 9000;

const hold = document.getElementById("hold");
const isHeld = () => hold.getAttribute("aria-pressed") === "true";

hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !isHeld()));

for (const pager of document.querySelectorAll(".pager")) {
  const [leaves, folio] = pager.children;
  const headlines = () => [...leaves.querySelectorAll("[data-headline]")];
  const stride = () => leaves.getBoundingClientRect().width + parseFloat(getComputedStyle(leaves).fontSize);
  let known = headlines();
  let page = 0;
  let timer = null;

  function show(wanted) {
    const pages = Math.max(1, Math.round(leaves.scrollWidth / stride()));
    const before = page;
    page = wanted < pages ? wanted : 0;
    leaves.scrollLeft = page * stride();
    folio.textContent = pages > 1 ? `${page + 1} of ${pages}` : "";
    if (page !== before) move(leaves, { opacity: [0, 1] }, 500);
  }

  function turnTo(wanted) {
    if (!isHeld()) show(wanted);
    clearTimeout(timer);
    timer = setTimeout(() => turnTo(page + 1), PAGE_MS);
  }

  function pageOf(element) {
    const across = element.getClientRects()[0].left - leaves.getBoundingClientRect().left;
    return Math.floor((across + leaves.scrollLeft + 1) / stride());
  }

  // News does not wait for its page to come round.
  pager.addEventListener("redrawn", () => {
    const news = headlines().find((headline) => !known.includes(headline));
    known = headlines();
    show(page);
    if (news) turnTo(pageOf(news));
  });
  new ResizeObserver(() => show(page)).observe(leaves);
  turnTo(0);
}

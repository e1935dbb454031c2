// Tells screen readers of whatever a redraw has added that is marked [data-announce].
const crier = document.getElementById("crier");

const read = () => [...document.querySelectorAll("[data-announce]")].map((news) => news.textContent.trim());
let known = read();

// Once for all the panels of one push.
document.addEventListener("redrawn", () =>
  queueMicrotask(() => {
    const news = new Set(read().filter((sentence) => !known.includes(sentence)));
    known = read();
    if (news.size) crier.textContent = [...news].join(" ");
  }),
);

// Gives the screen to fresh news for a few seconds. Its panel holds only the latest that stands.
const SHOWN_MS = 5000;

const curtain = document.getElementById("takeover");
const panel = curtain.querySelector("[data-panel]");
let revision = Number(panel.dataset.revision);
let onShow = null;
let timer = null;

function withdraw() {
  clearTimeout(timer);
  curtain.hidden = true;
  onShow = null;
}

function show(news) {
  clearTimeout(timer);
  curtain.hidden = false;
  onShow = news;
  timer = setTimeout(withdraw, SHOWN_MS);
}

panel.addEventListener("redrawn", () => {
  const news = panel.querySelector(".takeover");
  // Not what an undo has uncovered, nor what happened while the link was down.
  const isFresh = news && Number(news.dataset.since) > revision && document.body.dataset.link !== "lost";
  revision = Number(panel.dataset.revision);
  if (isFresh) show(news);
  else if (news !== onShow) withdraw();
});
curtain.addEventListener("click", withdraw);

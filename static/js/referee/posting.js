// A referee's phone goes to their table as soon as they are given one, or moved.
const post = () => /** @type {HTMLElement} */ (document.querySelector("[data-posted-to]")).dataset;
const { postedTo } = post();

document.getElementById("my-post")?.addEventListener("redrawn", () => {
  if (post().postedTo === postedTo) return;
  navigator.vibrate?.(200);
  // Taps that are still waiting are kept in storage, and sent from the next page.
  location.href = post().myTable ?? "";
});

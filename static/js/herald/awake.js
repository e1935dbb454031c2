// Keeps the screen from sleeping. Browsers offer this only on https and on localhost.
async function stayAwake() {
  if (document.hidden) return;
  try {
    await navigator.wakeLock?.request("screen");
  } catch {
    // Refused, as on a low battery. The Herald works without it.
  }
}

// The browser lets go whenever the page is hidden.
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

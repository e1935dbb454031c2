// base.css stills the stylesheets' animations for those who ask. This does so for the scripts'.
export function move(element, keyframes, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(keyframes, { duration, easing: "ease-in-out" });
}

// Points at whatever says why a tap or a key did nothing.
export function nudge(element) {
  element.scrollIntoView({ block: "nearest" });
  move(element, { translate: ["-6px", "6px", "0"] }, 150);
}

// base.css stills the stylesheets' animations for those who ask. This does so for the scripts'.
export function move(element, keyframes, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(keyframes, { duration, easing: "ease-in-out" });
}

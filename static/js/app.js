import "./clock.js";
import "./crier.js";
import "./edits.js";
import "./live.js";
import "./page.js";
import "./search.js";
import "./taps/forms.js";
import "./taps/tray.js";

// Until every script has run, the page hides its forms and says why.
const own = [...document.querySelectorAll("script[type=module]")].filter(({ src }) => src !== import.meta.url);
await Promise.all(own.map(({ src }) => import(src)));
htmx.process(document.body);
document.body.dataset.ready = "yes";
if (document.activeElement === document.body) document.querySelector("[autofocus]")?.focus();
document.dispatchEvent(new CustomEvent("ready"));

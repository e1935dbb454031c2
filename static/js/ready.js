// Run last. Until every script has, the page hides its forms and says why.
htmx.process(document.body);
document.body.dataset.ready = "yes";
if (document.activeElement === document.body) document.querySelector("[autofocus]")?.focus();
document.dispatchEvent(new CustomEvent("ready"));

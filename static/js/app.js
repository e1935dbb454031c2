// What every page has.
import "./clock.js";
import "./crier.js";
import "./edits.js";
import "./live.js";
import "./page.js";
import "./search.js";
import "./sign-ins.js";
import "./taps/forms.js";
import "./taps/tray.js";

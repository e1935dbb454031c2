import "./herald/awake.js";
import "./herald/chime.js";
import "./herald/deadline.js";
import "./herald/pages.js";
import "./herald/standings.js";
import "./herald/takeover.js";

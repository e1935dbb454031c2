import "./herald/chime.js";
import "./herald/pages.js";
import "./herald/standings.js";

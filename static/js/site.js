import "./copy.js";
import "./editors.js";
import "./grid.js";
import "./live.js";
import "./tabs.js";

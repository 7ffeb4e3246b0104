import "./carry.js";
import "./copy.js";
import "./editors.js";
import "./grid.js";
import "./live.js";
import "./presets.js";
import "./rows.js";
import "./tabs.js";
import { on } from "./page.js";

on("click", "[data-keeps-address]", (link) => history.replaceState(null, "", link.search));
on("click", "[data-print]", () => print());

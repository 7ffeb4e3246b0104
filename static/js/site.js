import "./copy.js";
import "./editors.js";
import "./grid.js";
import "./live.js";
import "./presets.js";
import "./tabs.js";
import { on } from "./page.js";

on("click", "[data-print]", () => print());

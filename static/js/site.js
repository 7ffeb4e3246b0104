import "./address.js";
import "./copy.js";
import "./editors.js";
import "./grid.js";
import "./jobs.js";
import "./lines.js";
import "./live.js";
import "./presets.js";
import "./rows.js";
import "./saved.js";
import "./study.js";
import "./tabs.js";
import "./token.js";
import { on } from "./page.js";

on("click", "[data-print]", () => print());

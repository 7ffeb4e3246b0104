import "./carry.js";
import "./copy.js";
import "./editors.js";
import "./grid.js";
import "./live.js";
import "./presets.js";
import "./rows.js";
import "./tabs.js";
import { on } from "./page.js";

on("click", "[data-keeps-address]", (link) => {
  const isStep = link.dataset.keepsAddress === "push";
  history[isStep ? "pushState" : "replaceState"](null, "", link.pathname + link.search);
  if (isStep) onpopstate = () => location.reload();
});
on("click", "[data-print]", () => print());

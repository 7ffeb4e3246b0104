// Tabs and folded sections, which stay as the visitor left them when the answer is redrawn.
import { on, whenDrawn } from "./page.js";

const chosen = new Map();
const unfolded = new Set();

function show(tabs) {
  const own = (selector) =>
    [...tabs.querySelectorAll(selector)].filter((part) => part.closest("[data-tabs]") === tabs);
  const panes = own("[data-pane]");
  const shown =
    panes.find((pane) => pane.dataset.pane === chosen.get(tabs.dataset.tabs)) ??
    panes.find((pane) => "first" in pane.dataset) ??
    panes[0];
  for (const pane of panes) pane.hidden = pane.dataset.pane !== shown.dataset.pane;
  for (const tab of own("[data-tab]")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === shown.dataset.pane);
  }
}

on("click", "[data-tab]", (tab) => {
  const tabs = tab.closest("[data-tabs]");
  chosen.set(tabs.dataset.tabs, tab.dataset.tab);
  show(tabs);
});

on("click", "#answer details[id] > summary", ({ parentElement: details }) =>
  details.open ? unfolded.delete(details.id) : unfolded.add(details.id),
);

whenDrawn(() => {
  document.querySelectorAll("[data-tabs]").forEach(show);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
});

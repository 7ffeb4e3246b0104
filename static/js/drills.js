import { on } from "./page.js";

// Start takes the settings as they stand, even if their summary is still on its way.
on("submit", "#answer .start", (start) => {
  start.elements.drill.value = new URLSearchParams(new FormData(document.getElementById("tool")));
});

// Every poll of a finished job says "job-ended", and a form then fetches the answer. The polls go on
// until that answer replaces them, so a fetch that fails is tried again. One that is under way must be
// left to finish: it may be slower than the polls, or be Stop's own.

import { on } from "./page.js";

let isLeaving = false;

// Stop and Run again take each other's place, so a double click would undo itself.
on("click", ".job button, .jobs button", (_, event) => event.detail > 1 && event.preventDefault());

document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  if (triggeringEvent?.type !== "job-ended") return;
  if (isLeaving || elt.classList.contains("htmx-request")) event.preventDefault();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) isLeaving = true;
});

// Makes a tool's form live: it asks for the answer as the inputs change, and keeps the address bar
// holding them. htmx's own history isn't used, because it sends the link in a header, and a link
// of whole ranges is too long for that.
import { NO_REPLY, on, toast } from "./page.js";

const TYPING_MS = 250;
const SLIDING_MS = 40;
// A set-up that was looked at for this long is worth coming Back to.
const SETTLED_MS = 2000;

const form = document.getElementById("tool");
let timer = null;
let lastLink = currentLink();
let settledAt = 0;
let stopUrl = currentStopUrl();
let request = null;

function currentLink() {
  return document.getElementById("link")?.dataset.link;
}

function currentStopUrl() {
  return document.querySelector("[data-stop-url]")?.dataset.stopUrl;
}

/** Ask for the answer after a pause, unless another edit comes first. */
export function edited(delay = 0) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    // Replacing a request in flight would lose its button, or starve a slider of answers.
    if (request) edited(SLIDING_MS);
    else form.dispatchEvent(new Event("edited"));
  }, delay);
}

/** Whether the page shows the reply to the inputs as they now stand. */
export function isCurrent() {
  return timer === null;
}

function recordLink(wasSubmitted) {
  const link = currentLink();
  if (link !== lastLink) {
    history[Date.now() >= settledAt ? "pushState" : "replaceState"](null, "", link);
    settledAt = Date.now() + SETTLED_MS;
    lastLink = link;
  }
  if (wasSubmitted) settledAt = 0;
}

function markErrors() {
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    const status = document.getElementById(input.getAttribute("aria-describedby"));
    input.setAttribute("aria-invalid", Boolean(status?.querySelector(".error")));
  }
  for (const details of form.querySelectorAll("details:has(.error)")) details.open = true;
}

function abandonJob(nextStopUrl) {
  if (stopUrl && stopUrl !== nextStopUrl) navigator.sendBeacon(stopUrl);
  stopUrl = nextStopUrl;
}

function answered({ detail }) {
  if (detail.requestConfig?.elt !== form || detail.target.id !== "answer") return;
  const event = detail.requestConfig.triggeringEvent;
  recordLink(event?.type === "submit");
  markErrors();
  abandonJob(currentStopUrl());
  const answer = document.getElementById("answer");
  if (event?.submitter?.name === "calculate" && answer.offsetTop > form.offsetTop + 50) {
    (form.querySelector(".field:has(.error)") ?? answer).scrollIntoView({ block: "start" });
  }
}

if (form) {
  on("input", "#tool [name]", (input) => edited(input.type === "radio" ? 0 : TYPING_MS));
  on("keydown", "[data-enter-submits]", (_, event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit(form.querySelector("[name=calculate]"));
  });
  on("click", "[data-start-over]", () => abandonJob());
  on("click", "[data-focus]", (link, event) => {
    event.preventDefault();
    document.querySelector(link.hash)?.focus();
  });

  form.addEventListener("htmx:configRequest", ({ detail }) => {
    // htmx remembers the last button pressed, and would press it again with every edit.
    const button = detail.triggeringEvent?.submitter;
    for (const name of ["calculate", "stop", "add", "remove"]) detail.formData.delete(name);
    if (button?.name) detail.formData.set(button.name, button.value);
    clearTimeout(timer);
    timer = null;
  });
  form.addEventListener("htmx:beforeSend", ({ detail }) => {
    request = detail.xhr;
    request.addEventListener("loadend", () => request === detail.xhr && (request = null));
  });
  document.addEventListener("htmx:afterSwap", answered);

  let shown = location.pathname + location.search;
  document.addEventListener("htmx:afterSwap", () => (shown = location.pathname + location.search));
  addEventListener("popstate", () => shown !== location.pathname + location.search && location.reload());
}

document.addEventListener("htmx:configRequest", ({ detail }) => delete detail.headers["HX-Current-URL"]);
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => toast(NO_REPLY));
}

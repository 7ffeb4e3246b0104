// Makes a tool's form live: it asks for the answer as the inputs change, and keeps the address bar
// holding them.
import { showAddress } from "./address.js";
import { NO_REPLY, on, toast, withField } from "./page.js";
import { isAboveAnswer, makeWay, showForm } from "./setup.js";

const TYPING_MS = 250;
const SLIDING_MS = 40;
// A set-up that was looked at for this long is worth coming Back to.
const SETTLED_MS = 2000;

const form = document.getElementById("tool");
const answer = document.getElementById("answer");
let timer = null;
let focusWasInAnswer = ""; // a selector for what should have it next
let lastLink = currentLink();
let settledAt = 0;
let stopUrl = currentStopUrl();
let request = null;
let outgrown = null;

export function currentLink() {
  return document.getElementById("link")?.dataset.link;
}

function currentStopUrl() {
  return document.querySelector("[data-stop-url]")?.dataset.stopUrl;
}

/** Ask for the answer after a pause, unless another edit comes first. */
export function edited(delay = 0) {
  answer.classList.add("outdated");
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    // Replacing a request in flight would lose its button, or starve a slider of answers.
    if (request) edited(SLIDING_MS);
    else form.dispatchEvent(new Event("edited"));
  }, delay);
}

/** The next change is a step of its own, however soon it comes. */
export function keepForBack() {
  settledAt = 0;
}

/** As pressing the button does, which may start long work. */
export function calculate() {
  form.requestSubmit(form.querySelector("[name=calculate]"));
}

/** Fields were added or removed, so a reply on its way no longer fits them. */
export function rearranged() {
  outgrown = request;
  settledAt = 0;
  edited();
}

/** A hidden field has changed, and the page shows that already. Only the link needs to. */
export function noteField(name, text) {
  const input = form?.querySelector(`input[type=hidden][name=${name}]`);
  if (!input) return;
  input.value = text;
  const [path, query = ""] = currentLink().split("?");
  lastLink = `${path}?${withField(query, name, text)}`;
  document.getElementById("link").dataset.link = lastLink;
  showAddress(lastLink, false);
}

/** Whether an edit is still waiting to be sent. */
export function hasUnsentEdit() {
  return timer !== null;
}

/** Whether the page shows the reply to the inputs as they now stand. */
export function isCurrent() {
  return !answer?.classList.contains("outdated");
}

/** If the request for the last edit failed, no reply is coming until it is made again. */
export function retryIfFailed() {
  if (!isCurrent() && !hasUnsentEdit() && !request) edited();
}

function recordLink(wasSubmitted) {
  const link = currentLink();
  if (link !== lastLink) {
    showAddress(link, Date.now() >= settledAt);
    settledAt = Date.now() + SETTLED_MS;
    lastLink = link;
  }
  if (wasSubmitted) settledAt = 0;
}

function markErrors() {
  for (const input of form.querySelectorAll("[aria-describedby$=-status]")) {
    const status = document.getElementById(input.getAttribute("aria-describedby"));
    input.setAttribute("aria-invalid", Boolean(status?.querySelector(".error")));
  }
  for (const details of form.querySelectorAll("details:has(.error)")) details.open = true;
}

function abandonJob(nextStopUrl) {
  if (stopUrl && stopUrl !== nextStopUrl) navigator.sendBeacon(stopUrl);
  stopUrl = nextStopUrl;
}

function calculated(button) {
  const fault = form.querySelector(".field:has(.error)");
  if (fault && isAboveAnswer()) fault.scrollIntoView({ block: "center" });
  // Beside the answer, Enter leaves the form open for the next change.
  else if (!answer.querySelector("[data-focus]") && (isAboveAnswer() || "done" in button.dataset)) makeWay();
}

function answered({ detail }) {
  if (detail.requestConfig?.elt !== form || detail.target !== answer) return;
  const event = detail.requestConfig.triggeringEvent;
  answer.classList.toggle("outdated", hasUnsentEdit());
  recordLink(event?.type === "submit");
  markErrors();
  abandonJob(currentStopUrl());
  // The control that had the focus may have gone with the old answer.
  if (focusWasInAnswer && document.activeElement === document.body) {
    // Once the other scripts have made the new grid ready.
    queueMicrotask(() => (answer.querySelector(focusWasInAnswer) ?? answer).focus({ preventScroll: true }));
  }
  if (event?.submitter?.name === "calculate") calculated(event.submitter);
}

if (form) {
  on("input", "#tool [name]", (input) => edited(["radio", "select-one"].includes(input.type) ? 0 : TYPING_MS));
  on("keydown", "[data-enter-submits]", (_, event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    calculate();
  });
  on("click", "[data-start-over]", () => abandonJob());
  on("click", "[data-focus]", (link, event) => {
    event.preventDefault();
    showForm(true);
    document.querySelector(link.hash)?.focus();
  });

  form.addEventListener("htmx:configRequest", ({ detail }) => {
    // htmx remembers the last button pressed, and would press it again with every edit.
    const button = detail.triggeringEvent?.submitter;
    for (const { name } of [...form.elements].filter((control) => control.type === "submit")) {
      detail.formData.delete(name);
    }
    if (button?.name) detail.formData.set(button.name, button.value);
    clearTimeout(timer);
    timer = null;
  });
  form.addEventListener("htmx:beforeSend", ({ detail }) => {
    request = detail.xhr;
    request.addEventListener("loadend", () => request === detail.xhr && (request = null));
  });
  answer.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr === outgrown) detail.shouldSwap = false;
    const { hand } = document.activeElement.dataset;
    focusWasInAnswer = answer.contains(document.activeElement) ? (hand ? `[data-hand="${hand}"]` : "#answer") : "";
  });
  document.addEventListener("htmx:afterSwap", answered);

  addEventListener("went-back", () => abandonJob());
}

document.addEventListener("htmx:configRequest", ({ detail }) => delete detail.headers["HX-Current-URL"]);
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    // The cookie or the round has gone, and the page itself can say which.
    if ([403, 404].includes(detail.xhr?.status) && !form) return location.reload();
    const wait = detail.xhr?.getResponseHeader("Retry-After");
    toast(wait ? `The site is busy. Try again in ${wait} seconds.` : NO_REPLY);
  });
}

// The set-up line, whose Edit opens and closes a tool's form.
import { on } from "./page.js";

const form = document.getElementById("tool");
const tool = form?.closest(".tool");
const edit = tool?.querySelector("[data-edit]");

const isOpen = () => form.offsetParent !== null;

function mark() {
  edit.ariaExpanded = isOpen();
  edit.querySelector("b").textContent = isOpen() ? "Close" : "Edit";
}

export function showForm(isWanted) {
  tool.classList.remove("fresh");
  tool.classList.toggle("editing", isWanted);
  mark();
}

/** Whether the form pushes the answer down, and doesn't stand beside it. */
export function isAboveAnswer() {
  return isOpen() && document.getElementById("answer").offsetTop > form.offsetTop + 50;
}

/** The answer is in, so the form makes way for it. */
export function makeWay() {
  const hadFocus = form.contains(document.activeElement);
  showForm(false);
  if (isOpen()) return;
  scrollTo({ top: 0 });
  if (hadFocus) edit.focus({ preventScroll: true });
}

if (form) {
  edit.role = "button";
  on("click", "[data-edit]", (_, event) => {
    event.preventDefault();
    if (event.detail < 2) showForm(!isOpen()); // a double click would open it and close it again
  });
  on("keydown", "[data-edit]", (_, event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    edit.click();
  });
  // A form that is taller than the window scrolls with the page until its end is in sight.
  new ResizeObserver(() => {
    form.style.setProperty("--height", `${form.offsetHeight}px`);
    mark();
  }).observe(form);
}

// Opens the card picker or the range editor under a field, one at a time.
import { cardsIn, dropWaiting, inputOf, markUnread, markRead } from "./field.js";
import { prepareGrids } from "./grid.js";
import { edited, hasUnsentEdit, isCurrent, retryIfFailed } from "./live.js";
import { NO_REPLY, on, toast, whenDrawn } from "./page.js";
import { drawRange } from "./painter.js";
import { drawCards } from "./picker.js";
import { showForm } from "./setup.js";

const shelf = document.getElementById("editors");
let fetching = null;

/** Resolves to whether the editors are here. After a failure, the next call tries again. */
function fetchEditors() {
  fetching ??= fetch(shelf.dataset.source)
    .then((reply) => (reply.ok ? reply.text() : Promise.reject()))
    .then((html) => {
      shelf.innerHTML = html;
      return true;
    })
    .catch(() => {
      fetching = null;
      return false;
    });
  return fetching;
}

if (document.querySelector("[data-open]")) fetchEditors();

function closeEditor() {
  document.querySelector(".editor")?.remove();
  document.querySelector("[data-open][aria-expanded=true]")?.setAttribute("aria-expanded", false);
  if (hasUnsentEdit()) edited();
}

function drawEditor() {
  const editor = document.querySelector(".editor");
  if (editor) (editor.querySelector(".picker") ? drawCards : drawRange)(editor.closest(".field"));
}

on("click", "[data-open]", async (button) => {
  if (!(await fetchEditors())) return toast(NO_REPLY);
  const wasOpen = button.getAttribute("aria-expanded") === "true";
  closeEditor();
  if (wasOpen) return;
  const field = button.closest(".field");
  field.append(document.getElementById(`${button.dataset.open}-editor`).content.cloneNode(true));
  button.setAttribute("aria-expanded", true);
  // The status line that the editor is drawn from may be older than the text.
  if (!isCurrent()) markUnread(field);
  retryIfFailed();
  prepareGrids();
  drawEditor();
  field.querySelector(".editor").scrollIntoView({ block: "nearest" });
});

function done(inside) {
  inside.closest(".field").querySelector("[aria-expanded=true]").focus();
  closeEditor();
}

on("click", "[data-close]", done);
on("keydown", ".field:has(> .editor)", (field, { key }) => key === "Escape" && done(field));
on("input", ".field [name]", (input) => markUnread(input.closest(".field")));

function setText(control, text) {
  const field = control.closest(".field");
  inputOf(field).value = text;
  markUnread(field);
  edited();
}

on("click", "[data-text]", (button) => setText(button, button.dataset.text));

on("change", "[data-starter]", (select) => {
  if (select.value) setText(select, select.value);
  select.value = "";
});

on("click", "[data-deal]", (button) => {
  const board = document.getElementById(button.closest("figure").querySelector("table").dataset.nextCard);
  setText(board, cardsIn(board.closest(".field")).join("") + button.dataset.deal);
});

// A link can name the field to open, as Lock does.
const named = document.getElementById(location.hash.slice(1))?.closest(".field");
if (named) showForm(true);
named?.querySelector("[data-open]")?.click();
named?.scrollIntoView({ block: "nearest" });

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  on(failure, "#tool", () => hasUnsentEdit() || dropWaiting());
}

// A reply to older input would undo what was just picked or painted.
whenDrawn(() => {
  if (!isCurrent()) return;
  drawEditor();
  markRead();
});

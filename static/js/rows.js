// Shows a list of stacks or prizes as rows. The text stays the field; the rows only write to it.
import { inputOf, markUnread, onceRead, statusOf } from "./field.js";
import { edited, isCurrent } from "./live.js";
import { on, toast, whenDrawn } from "./page.js";

const MOST_ROWS = 30;
const MOST_AT_FIRST = 10;
const TYPING_MS = 250;

const rowsOf = (field) => field.querySelector(".rows");
const written = new WeakMap(); // the text that each field's rows stand for

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function newRow(field, name = "", amount = "") {
  const row = element("div", { className: "row" }, element("span", { className: "seat" }));
  if (field.dataset.list === "seat") row.append(element("input", { className: "name", value: name, placeholder: "Name" }));
  row.append(
    element("input", { className: "amount", value: amount, inputMode: "decimal" }),
    element("button", { type: "button", className: "plain drop" }, "×"),
  );
  return row;
}

function number(field) {
  const kind = field.dataset.list;
  field.querySelectorAll(".row").forEach((row, index) => {
    const which = `${kind} ${index + 1}`;
    row.querySelector(".seat").textContent = index + 1;
    row.querySelector(".name")?.setAttribute("aria-label", `Name of ${which}`);
    row.querySelector(".amount").setAttribute("aria-label", `${kind === "place" ? "Prize" : "Chips"} for ${which}`);
    row.querySelector(".drop").setAttribute("aria-label", `Remove ${which}`);
  });
}

/** Show the rows if there are at most this many, and else the text. Returns whether it is rows. */
function show(field, most) {
  const listed = JSON.parse(statusOf(field).dataset.rows ?? "null");
  const asRows = listed !== null && listed.length <= most;
  if (asRows) {
    const add = element("button", { type: "button", className: "append" }, `Add a ${field.dataset.list}`);
    rowsOf(field).replaceChildren(...listed.map((entry) => newRow(field, ...entry)), add);
    number(field);
    written.set(field, inputOf(field).value);
    field.classList.toggle("long-amounts", listed.some(([, amount]) => amount.length > 5));
  }
  rowsOf(field).hidden = !asRows;
  inputOf(field).hidden = asRows;
  field.querySelector("[data-switch-list]").textContent = asRows ? "Paste or edit as text" : "Edit as rows";
  return asRows;
}

/** Each row is exactly one entry, so one that is unfinished is refused and not skipped. */
function write(field) {
  const entries = [...field.querySelectorAll(".row")].map((row) => [
    row.querySelector(".name")?.value.trim() ?? "",
    row.querySelector(".amount").value.trim(),
  ]);
  while (entries.length && !entries.at(-1).join("")) entries.pop();
  const isPlain = entries.every(([name, amount]) => !name && /^(0|[1-9]\d*)(\.\d\d?)?$/.test(amount));
  const kind = field.dataset.list === "seat" ? "Seat" : "Place";
  const lines = entries.map(([name, amount], index) =>
    isPlain ? amount : `${name || `${kind} ${index + 1}`}: ${amount || "?"}`,
  );
  written.set(field, (inputOf(field).value = lines.join(isPlain ? "," : "\n")));
  field.classList.toggle("long-amounts", entries.some(([, amount]) => amount.length > 5));
  edited(TYPING_MS);
}

function isList(text, input) {
  if (/[\n\t]/.test(text)) return true;
  const isOne = /^\D*(\d+([.,]\d+)?|\d{1,3}([.,']\d{3})+([.,]\d+)?|\d\d?( \d{3})+)\D*$/.test(text);
  return input.matches(".amount") && /\d/.test(text) && !isOne;
}

/** Other fields give seats by number, and must go on meaning the same players. */
function renumberSeats(form, removed) {
  for (const name of ["shover", "caller", "seat"]) {
    const input = form.elements[name];
    const seat = Number(input?.value);
    if (seat >= removed) input.value = seat === removed ? "" : seat - 1;
  }
}

on("input", ".rows input", (input) => write(input.closest(".field")));

on("paste", ".rows input", (input, event) => {
  const text = event.clipboardData.getData("text");
  if (!isList(text.trim(), input)) return;
  // A whole list, which takes the place of the rows.
  event.preventDefault();
  const field = input.closest(".field");
  inputOf(field).value = text;
  show(field, -1);
  inputOf(field).focus();
  markUnread(field);
  edited();
});

on("click", ".rows .append", (button) => {
  const field = button.closest(".field");
  const row = newRow(field);
  button.before(row);
  number(field);
  row.querySelector(".amount").focus();
});

on("click", ".rows .drop", (button) => {
  const field = button.closest(".field");
  const row = button.closest(".row");
  if (field.dataset.list === "seat") renumberSeats(inputOf(field).form, Number(row.firstChild.textContent));
  row.remove();
  number(field);
  write(field);
  field.querySelector(".append").focus({ preventScroll: true });
});

on("click", "[data-switch-list]", (button) => {
  const field = button.closest(".field");
  if (!rowsOf(field).hidden) {
    show(field, -1);
    inputOf(field).select();
  } else {
    onceRead(field, () => show(field, MOST_ROWS) || toast(`Rows need readable text, of up to ${MOST_ROWS} entries.`));
  }
});

for (const field of document.querySelectorAll("[data-list]")) show(field, MOST_AT_FIRST);

// A preset changes the text from outside.
whenDrawn(() => {
  for (const field of document.querySelectorAll("[data-list]")) {
    if (isCurrent() && !rowsOf(field).hidden && written.get(field) !== inputOf(field).value) show(field, MOST_ROWS);
  }
});

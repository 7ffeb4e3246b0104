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
  }
  rowsOf(field).hidden = !asRows;
  inputOf(field).hidden = asRows;
  field.querySelector("[data-switch-list]").textContent = asRows ? "Paste or edit as text" : "Edit as rows";
  return asRows;
}

function write(field) {
  const entries = [...field.querySelectorAll(".row")]
    .map((row) => [row.querySelector(".name")?.value.trim(), row.querySelector(".amount").value.trim()])
    .filter(([name, amount]) => name || amount);
  const isPlain = entries.every(([name, amount]) => !name && /^(0|[1-9]\d*)(\.\d\d?)?$/.test(amount));
  const lines = entries.map(([name, amount]) => (name ? `${name}: ${amount}` : amount));
  written.set(field, (inputOf(field).value = lines.join(isPlain ? "," : "\n")));
  edited(TYPING_MS);
}

on("input", ".rows input", (input) => write(input.closest(".field")));

on("paste", ".rows input", (input, event) => {
  const text = event.clipboardData.getData("text");
  if (!/[\n\t;/]|,.*,.*,/.test(text.trim())) return;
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
  button.closest(".row").remove();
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

// Shows a list of stacks or prizes as rows. The text stays the field; the rows only write to it.
import { inputOf, markUnread, onceRead, statusOf } from "./field.js";
import { edited, isCurrent, rearranged } from "./live.js";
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
    element("input", { className: "amount", value: amount, autocapitalize: "off", spellcheck: false }),
  );
  if (field.dataset.list === "seat") row.append(element("button", { type: "button", className: "plain lift" }, "↑"));
  row.append(element("button", { type: "button", className: "plain drop" }, "×"));
  return row;
}

function number(field) {
  const kind = field.dataset.list;
  const rows = field.querySelectorAll(".row");
  const tables = field.dataset.positions?.split(",").map((table) => table.split(" "));
  const positions = tables?.find((table) => table.length === rows.length);
  rows.forEach((row, index) => {
    const which = positions?.[index] ?? `${kind} ${index + 1}`;
    row.querySelector(".seat").textContent = positions?.[index] ?? index + 1;
    row.querySelector(".lift")?.setAttribute("aria-label", `Move ${which} ${index ? "up" : "to the end"}`);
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

/** A column was chosen for one table, and says nothing of the next. */
function forgetColumn(field) {
  field.querySelector("[name$=_column]").value = "";
}

/** Each row is exactly one entry, so one that is unfinished is refused and not skipped. */
function write(field) {
  const entries = [...field.querySelectorAll(".row")].map((row) => [
    row.querySelector(".name")?.value.trim() ?? "",
    row.querySelector(".amount").value.trim(),
  ]);
  while (entries.length && !entries.at(-1).join("")) entries.pop();
  const isPlain = entries.every(([name, amount]) => !name && /^(0|[1-9]\d*)(\.\d\d?)?$/.test(amount));
  // In quotation marks, a name is never taken for a rank, a heading or a total.
  const label = (name, index) => (field.dataset.list === "seat" ? `"${name}"` : `Place ${index + 1}`);
  const lines = entries.map(([name, amount], index) => (isPlain ? amount : `${label(name, index)}: ${amount || "?"}`));
  forgetColumn(field);
  written.set(field, (inputOf(field).value = lines.join(isPlain ? "," : "\n")));
  field.classList.toggle("long-amounts", entries.some(([, amount]) => amount.length > 5));
  edited(TYPING_MS);
}

/** Anything else is left to its own cell, where the server will say if it isn't one amount. */
function isList(text, input) {
  if (/[\n\t]/.test(text)) return true;
  if (/^\D*\d\d?(,\d\d)+,\d{3}\D*$/.test(text)) return false; // in lakhs
  const ungrouped = text.replace(/\([^()]*\)$/, "").replace(/(?<=(?<![\d.,])\d{1,3}(?:[\s.,'’]\d{3})*)[\s.,'’](?=\d{3}(?!\d))/g, "");
  return input.matches(".amount") && ungrouped.match(/\d+(,\d\d?(?!\d)|\.\d+)?/g)?.length > 1;
}

/** Change the rows. Other fields give seats by number, and must go on meaning the same players. */
function rearrange(field, change) {
  const rows = () => [...field.querySelectorAll(".row")];
  const before = rows();
  change();
  if (field.dataset.list === "seat") renumberSeats(inputOf(field).form, (seat) => rows().indexOf(before[seat - 1]) + 1);
  number(field);
  write(field);
  rearranged();
}

/** `moved` gives a seat's new number, or 0 if it is gone. */
function renumberSeats(form, moved) {
  for (const name of ["shover", "caller", "seat", "fix"]) {
    const input = form.elements[name];
    const seat = Number(input?.value);
    if (seat) input.value = moved(seat) || "";
  }
  moveBounties(form, moved);
  // A decision is named for its seats, like 4v1. It is gone with any of them, or with their order.
  const renamed = (decision) => {
    const [seat, ...facing] = decision.split("v").map(Number).map(moved);
    const order = [...facing, seat];
    const isLastFirstIn = !facing.length && seat === form.querySelectorAll("[data-list=seat] .row").length;
    return !isLastFirstIn && order.every((each, at) => each > (order[at - 1] ?? 0)) ? [seat, ...facing].join("v") : "";
  };
  const { decision, chart, node, line } = form.elements;
  // A path gives each action by its turn, so it can't follow a player.
  if (line?.value) toast("What really happened was cleared, since the seats have changed.");
  for (const path of [node, line]) if (path) path.value = "";
  if (decision?.value) {
    decision.value = renamed(decision.value);
    if (!decision.value) chart.value = "";
  }
  for (const lock of form.querySelectorAll("textarea[name^=lock]")) {
    const field = lock.closest(".field");
    const name = renamed(lock.name.slice("lock".length));
    if (name) renameLock(field, name);
    else field.remove();
    if (!name && lock.value) toast("A lock was dropped, since its decision no longer comes up.");
  }
}

/** Each goes with its player. One amount is everyone's, and stays. */
function moveBounties(form, moved) {
  const input = form.elements.bounties;
  if (!input?.value) return;
  const listed = JSON.parse(statusOf(input.closest(".field")).dataset.rows ?? "[]");
  if (listed.length < 2) return;
  const kept = [];
  listed.forEach((entry, index) => {
    if (moved(index + 1)) kept[moved(index + 1) - 1] = entry;
  });
  // The next move may come before the server has read this one.
  statusOf(input.closest(".field")).dataset.rows = JSON.stringify(kept);
  input.value = kept.map(([, amount]) => amount).join("; ");
}

/** They name seats of a table that is gone. */
function dropLocks(form) {
  const locks = [...form.querySelectorAll("textarea[name^=lock]")];
  for (const lock of locks) lock.closest(".field").remove();
  if (locks.some((lock) => lock.value)) toast("The locks went with the table that they were for.");
  if (locks.length) rearranged();
}

function renameLock(field, decision) {
  const input = inputOf(field);
  input.name = `lock${decision}`;
  input.id = field.querySelector("label").htmlFor = `id_${input.name}`;
  statusOf(field).id = `${input.id}-status`;
  input.setAttribute("aria-describedby", statusOf(field).id);
}

on("input", ".rows input", (input) => write(input.closest(".field")));

on("paste", ".field:has(> [name$=_column]) > textarea", (text) => forgetColumn(text.closest(".field")));

on("paste", ".rows input", (input, event) => {
  const text = event.clipboardData.getData("text");
  if (!isList(text.trim(), input)) return;
  // A whole list, which takes the place of the rows.
  event.preventDefault();
  const field = input.closest(".field");
  inputOf(field).value = text;
  forgetColumn(field);
  if (field.dataset.list === "seat") dropLocks(inputOf(field).form);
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
  rearrange(field, () => button.closest(".row").remove());
  field.querySelector(".append").focus({ preventScroll: true });
});

// The first row goes round to the end, as the player under the gun does when the button moves.
on("click", ".rows .lift", (button) => {
  const [field, row] = [button.closest(".field"), button.closest(".row")];
  rearrange(field, () => (row.previousElementSibling ?? field.querySelector(".append")).before(row));
  button.focus({ preventScroll: true });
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

// Shows a list of stacks or prizes as rows. The text stays the field; the rows only write to it.
import { inputOf, markUnread, onceRead, statusOf } from "./field.js";
import { edited, isCurrent, rearranged } from "./live.js";
import { on, toast, whenDrawn } from "./page.js";
import { forgetPositions, keepPositions } from "./positions.js";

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

/** The rows that the text stands for. A seat that was just added joins them once it is typed in. */
const listedRows = (field) => [...field.querySelectorAll(".row:not(.unfilled)")];

/** The labels of a table of this size, if the field's rows are positions. */
function positionsAt(field, seats) {
  const tables = field.dataset.positions?.split(",").map((table) => table.split(" "));
  const noSmallBlind = seats > 2 && /^\s*0+([.,]0*)?\s*$/.test(inputOf(field).form?.elements.sb?.value ?? "");
  const table = tables?.find((each) => each.length === seats + noSmallBlind);
  return table?.filter((position) => !(noSmallBlind && position === "SB"));
}

function number(field) {
  const kind = field.dataset.list;
  const rows = field.querySelectorAll(".row");
  const positions = positionsAt(field, rows.length);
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
  const entries = listedRows(field).map((row) => [
    row.querySelector(".name")?.value.trim() ?? "",
    row.querySelector(".amount").value.trim(),
  ]);
  // Without its last row, a table would have other blinds.
  const fewest = field.dataset.positions && entries.some((entry) => entry.join("")) ? entries.length : 0;
  while (entries.length > fewest && !entries.at(-1).join("")) entries.pop();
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

/** Change the rows. Other fields give seats by number, and must go on meaning the same thing. */
function rearrange(field, change) {
  const { form } = inputOf(field);
  const before = listedRows(field);
  change();
  const after = listedRows(field);
  if (field.dataset.list === "seat") {
    const moved = (seat) => after.indexOf(before[seat - 1]) + 1;
    followPlayers(form, moved, after.length);
    const [was, now] = [before, after].map((rows) => positionsAt(field, rows.length) ?? []);
    const kept = was.map((position, at) => (moved(at + 1) ? now.indexOf(position) + 1 : 0));
    if (field.dataset.positions) keepPositions(form, kept, after.length);
  }
  number(field);
  write(field);
  rearranged();
}

/** `moved` gives a player's new seat, or 0 if they are gone. */
function followPlayers(form, moved, seats) {
  for (const name of ["shover", "caller", "seat", "fix"]) {
    const input = form.elements[name];
    const seat = Number(input?.value);
    if (seat) input.value = moved(seat) || "";
  }
  moveBounties(form, moved, seats);
}

/** Each goes with its player. One amount is everyone's, and stays. */
function moveBounties(form, moved, seats) {
  const input = form.elements.bounties;
  if (!input?.value) return;
  const listed = JSON.parse(statusOf(input.closest(".field")).dataset.rows ?? "[]");
  if (listed.length < 2) return;
  const kept = Array(seats).fill(["", "?"]); // the server asks for a new player's
  listed.forEach((entry, index) => {
    if (moved(index + 1)) kept[moved(index + 1) - 1] = entry;
  });
  // The next move may come before the server has read this one.
  statusOf(input.closest(".field")).dataset.rows = JSON.stringify(kept);
  input.value = kept.map(([, amount]) => amount).join("; ");
}

on("input", ".rows input", (input) => {
  const [field, row] = [input.closest(".field"), input.closest(".row")];
  if (row.matches(".unfilled")) rearrange(field, () => row.classList.remove("unfilled"));
  else write(field);
});

on("paste", ".field:has(> [name$=_column]) > textarea", (text) => forgetColumn(text.closest(".field")));

on("input", "[name=sb]", (input) => input.form.querySelectorAll("[data-positions]").forEach(number));

on("paste", ".rows input", (input, event) => {
  const text = event.clipboardData.getData("text");
  if (!isList(text.trim(), input)) return;
  // A whole list, which takes the place of the rows.
  event.preventDefault();
  const field = input.closest(".field");
  inputOf(field).value = text;
  forgetColumn(field);
  if (field.dataset.positions) forgetPositions(inputOf(field).form);
  show(field, -1);
  inputOf(field).focus();
  markUnread(field);
  edited();
});

on("click", ".rows .append", (button) => {
  const field = button.closest(".field");
  const row = newRow(field);
  const rows = field.querySelectorAll(".row");
  // It takes the position that a larger table adds, so that everyone else keeps theirs.
  const [was, now] = [0, 1].map((more) => positionsAt(field, rows.length + more));
  const next = was && now ? rows[now.findIndex((position) => !was.includes(position))] : null;
  (next ?? button).before(row);
  row.classList.toggle("unfilled", Boolean(field.dataset.positions));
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

// The range editor. Strokes show at once; the server then works out the range's new text.
import { cardsIn, inputOf, isUnread, onceRead, statusOf } from "./field.js";
import { edited } from "./live.js";
import { NO_REPLY, on, toast } from "./page.js";

const FULL = 20; // steps in a cell's fill

let stroke = null;
let sending = Promise.resolve();
let unsent = 0;

function fill(cell, step) {
  cell.className = cell.className.replace(/\bf\d+/, `f${step}`);
  cell.setAttribute("aria-label", `${cell.dataset.hand}: ${Math.round((100 * step) / FULL)}%`);
  cell.setAttribute("aria-selected", step > 0);
}

function slide(slider, value) {
  slider.value = value;
  slider.nextElementSibling.value = `${Number(Number(value).toFixed(1))}%`;
}

export function drawRange(field) {
  const { fills, share } = statusOf(field).dataset;
  if (stroke || unsent) return;
  field.querySelector(".paint").classList.toggle("stale", !fills);
  if (!fills) return;
  const steps = fills.split(",");
  field.querySelectorAll(".paint td").forEach((cell, index) => fill(cell, Number(steps[index] ?? 0)));
  const slider = field.querySelector("[data-top]");
  if (slider !== document.activeElement) slide(slider, share * 100);
}

/** Strokes go one at a time, each on the text that the last one left. */
function send(field, hands, percent, afresh) {
  const url = document.getElementById("range-editor").content.firstElementChild.dataset.paintUrl;
  unsent += 1;
  sending = sending.then(async () => {
    const input = inputOf(field);
    const before = input.value;
    try {
      const body = new URLSearchParams({ r: afresh ? "" : before, hands, percent });
      const reply = await (await fetch(url, { method: "POST", body })).json();
      if (reply.errors) toast("The grid can't be painted until the text can be read.");
      else if (input.value === before) input.value = reply.text;
    } catch {
      toast(NO_REPLY);
    }
    unsent -= 1;
    edited();
  });
}

/** Painting over a single hand starts a range; starting on a cell that matches the brush erases. */
function intent(field, brush, step) {
  const afresh = statusOf(field).dataset.fills && cardsIn(field).length === 2;
  if (afresh) statusOf(field).dataset.cards = "";
  return { afresh, percent: !afresh && step === (brush * FULL) / 100 ? 0 : brush };
}

function begin(cell) {
  const field = cell.closest(".field");
  const brush = Number(field.querySelector("[data-brush]").value);
  const begun = (stroke = { field, percent: brush, hands: new Set() });
  const wasUnread = isUnread(field);
  const shown = Number(cell.className.match(/\bf(\d+)/)[1]);
  onceRead(field, () => {
    const index = cell.parentElement.rowIndex * 13 + cell.cellIndex;
    const step = wasUnread ? Number(statusOf(field).dataset.fills?.split(",")[index]) : shown;
    Object.assign(begun, intent(field, brush, step));
  });
  extend(cell);
}

function extend(cell) {
  stroke.hands.add(cell.dataset.hand);
  fill(cell, (stroke.percent * FULL) / 100);
}

function end() {
  const ended = stroke;
  stroke = null;
  if (!ended) return;
  onceRead(ended.field, () => send(ended.field, [...ended.hands].join(), ended.percent, ended.afresh));
}

on("pointerdown", ".paint td", (cell, event) => {
  if (event.button) return;
  begin(cell);
  stroke.at = [event.clientX, event.clientY];
});

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!stroke?.at) return;
  // A quick drag reports only a few points, so the cells between them are filled in.
  const [x, y] = stroke.at;
  const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 12);
  for (let step = 1; step <= steps; step++) {
    const along = step / steps;
    const under = document.elementFromPoint(x + (clientX - x) * along, y + (clientY - y) * along);
    const cell = under?.closest(".paint td");
    if (cell) extend(cell);
  }
  stroke.at = [clientX, clientY];
});

document.addEventListener("pointerup", end);
document.addEventListener("pointercancel", end);

on("keydown", ".paint td", (cell, event) => {
  if (event.key !== " " && event.key !== "Enter") return;
  event.preventDefault();
  begin(cell);
  end();
});

on("input", "[data-brush]", (slider) => slide(slider, slider.value));

on("input", "[data-top]", (slider) => {
  slide(slider, slider.value);
  const editor = slider.closest(".editor");
  for (const entry of editor.dataset.topFrom.split(",")) {
    const [hand, from] = entry.split(":");
    fill(editor.querySelector(`[data-hand="${hand}"]`), slider.valueAsNumber >= Number(from) ? FULL : 0);
  }
});

on("change", "[data-top]", (slider) => send(slider.closest(".field"), `${slider.value}%`, 100, true));

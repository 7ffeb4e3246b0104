// The study view: choosing a hand shows its advice, and the arrow keys move along the line.
// Each cell holds its own advice and figures, so neither needs the server.
import { isCurrent, noteField } from "./live.js";
import { on, whenDrawn, withField } from "./page.js";

const CELL = "[data-study] .strategy td";
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { s: ["♠\ufe0e", "spades"], h: ["♥\ufe0e", "hearts"], d: ["♦\ufe0e", "diamonds"], c: ["♣\ufe0e", "clubs"] };

const chosenIn = (study) => study.querySelector(".strategy .chosen");

/** A cell stands for its class, unless its figures are one combo's and begin with its name. */
function readCell({ dataset }) {
  const [figures, name = dataset.hand] = (dataset.evs ?? "").split("=").reverse();
  return { name, figures };
}

function write(study, selector, text) {
  for (const element of study.querySelectorAll(selector)) element.textContent = text;
}

function drawCards(study, hand) {
  const [dealt, suits] = (study.querySelector("[data-dealt]")?.dataset.dealt ?? "").split(" ");
  study.querySelectorAll(".advice .card").forEach((card, index) => {
    const usual = index && hand[2] !== "s" ? "d" : "s";
    const suit = hand === dealt ? suits[index] : usual;
    const [symbol, name] = SUITS[suit];
    card.className = `card suit-${suit}`;
    card.ariaLabel = `${RANK_NAMES[hand[index]] ?? hand[index]} of ${name}`;
    card.firstChild.data = hand[index];
    card.lastChild.textContent = symbol;
  });
}

function drawRows(study, figures) {
  const table = study.querySelector(".evs table");
  if (table) table.hidden = !figures;
  if (!figures) return;
  const rows = figures.split("|");
  const zero = study.querySelector(".evs tbody tr:last-child td:last-child")?.textContent; // has the unit
  study.querySelectorAll(".evs tbody tr").forEach((row, index) => {
    const [marked, ev] = rows[index].split(";");
    const often = `${parseInt(marked, 10)}%`;
    row.cells[1].textContent = often;
    row.cells[2].querySelector("rect:last-child").setAttribute("width", often);
    if (ev) row.cells[3].textContent = zero.replace(/^[^ ]*/, () => ev);
    row.classList.toggle("right", marked.endsWith("*"));
  });
}

function show(cell) {
  const study = cell.closest("[data-study]");
  const { hand, detail } = cell.dataset;
  const { name, figures } = readCell(cell);
  if (study.querySelector("[data-chosen]").textContent === name) return;
  const [advice, remark = ""] = detail.split("\n");
  write(study, "[data-chosen]", name);
  write(study, "[data-advice]", advice);
  write(study, "[data-remark]", remark);
  if (!study.dataset.board) drawCards(study, hand); // after the flop, the cards shown are the board
  drawRows(study, figures);
}

function follow(hand) {
  for (const link of document.querySelectorAll("a[data-follows-hand]")) {
    link.search = withField(link.search, "hand", hand);
  }
  noteField("hand", hand);
  document.body.dispatchEvent(new Event("hand-chosen"));
}

on("focusin", CELL, (cell) => {
  show(cell);
  follow(readCell(cell).name);
});

// A reply to an earlier request may have another hand chosen than the one that now is.
whenDrawn(() => {
  const hand = document.querySelector("#tool input[type=hidden][name=hand]")?.value;
  const cell = hand && document.querySelector(`${CELL}[data-hand="${CSS.escape(hand)}"]`);
  if (!cell || cell.matches(".chosen")) return;
  chosenIn(cell.closest("[data-study]"))?.classList.remove("chosen");
  cell.classList.add("chosen");
  show(cell);
  follow(hand);
});

// On a phone the strip scrolls, and the seat to act must be in sight.
whenDrawn(() => {
  const turn = document.querySelector(".strip [aria-current]");
  const strip = turn?.parentElement;
  if (turn) strip.scrollLeft = turn.offsetLeft - (strip.clientWidth - turn.clientWidth) / 2;
});

// The turns that the left arrow went back from, so that the right one can retrace them.
const retraced = [];
let isByKey = false;

on("click", ":is([data-study], [data-steps]) [data-preset]", () => {
  if (!isByKey) retraced.length = 0;
});

// A step puts the next player's actions where its own was, so a double tap would play one of them too.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
let lastStep = null;
let isTouching = false;

function repeatsLastStep({ detail, timeStamp, clientX, clientY }) {
  if (!lastStep || !detail) return false; // a click by the keyboard has no detail
  const isNear = Math.hypot(clientX - lastStep.clientX, clientY - lastStep.clientY) < DOUBLE_TAP_PIXELS;
  // A mouse's clicks come counted, but not every browser counts taps.
  return isNear && (isTouching ? timeStamp - lastStep.timeStamp < DOUBLE_TAP_MS : detail % 2 === 0);
}

function dropRepeat(event) {
  if (repeatsLastStep(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    lastStep = event.target.closest?.(":is([data-study], [data-steps]) [data-preset]") ? event : null;
  }
}

document.addEventListener("pointerdown", ({ pointerType }) => (isTouching = pointerType !== "mouse"));
for (const type of ["mousedown", "click"]) document.addEventListener(type, dropRepeat, { capture: true });

function go(link) {
  if (!link) return;
  isByKey = true;
  if (!link.isConnected) document.querySelector(".strip").append(Object.assign(link, { hidden: true }));
  link.click();
  isByKey = false;
}

// Presses wait for the turn that they start from, however slow the connection.
const pressed = [];

function step() {
  const turn = document.querySelector(".strip [aria-current]");
  while (turn && isCurrent() && pressed.length) {
    if (pressed.shift() === "ArrowRight") {
      go(retraced.pop() ?? turn.nextElementSibling?.querySelector(".seat-name"));
    } else if (turn.previousElementSibling) {
      retraced.push(turn.querySelector(".seat-name"));
      go(turn.previousElementSibling.querySelector(".seat-name"));
    }
  }
}

whenDrawn(step);

document.addEventListener("keydown", (event) => {
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  // In the grid the arrows move between hands, unless Shift is held.
  const isTaken = event.target.closest?.(`input, textarea, select, .editor, .scrolls${event.shiftKey ? "" : ", .grid"}`);
  const isArrow = ["ArrowLeft", "ArrowRight"].includes(event.key);
  if (!isArrow || hasModifier || isTaken || !document.querySelector(".strip")) return;
  event.preventDefault();
  if (!event.repeat || isCurrent()) pressed.push(event.key);
  step();
});

// These buttons stay in place and are meant to be tapped quickly, so each tap waits its turn like a key.
on("click", "[data-key]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  pressed.push(link.dataset.key);
  step();
});

const SWIPE_PIXELS = 40;
let touched = null;

on("touchstart", "[data-swipes]", (_, { touches }) => (touched = touches.length === 1 ? touches[0] : null));

on("touchend", "[data-swipes]", (_, { changedTouches: [lifted] }) => {
  if (!touched) return;
  const [across, down] = [lifted.clientX - touched.clientX, lifted.clientY - touched.clientY];
  if (Math.abs(across) < Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) return;
  pressed.push(across < 0 ? "ArrowRight" : "ArrowLeft");
  step();
});

// A menu closes on a click anywhere else, or on one of its own choices.
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open], .solved[open]")) {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  }
});

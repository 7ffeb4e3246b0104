// Grids of hands or cards: one tab stop each, arrow keys inside, and the same detail on hover,
// tap and focus.
import { on, whenDrawn } from "./page.js";

const GRID = ".grid:not(.still), [data-roving]";
const CELL = ".grid:not(.still) td, [data-roving] button";
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

const cellsOf = (grid) => [...grid.querySelectorAll("td, button")];

export function prepareGrids() {
  for (const grid of document.querySelectorAll(`:is(${GRID}):not([data-ready])`)) {
    grid.dataset.ready = "";
    const cells = cellsOf(grid);
    const first = grid.querySelector(".chosen") ?? cells[0];
    cells.forEach((cell) => {
      if (cell.matches("td:not([data-card])")) cell.dataset.hand = cell.firstChild.data;
      cell.tabIndex = cell === first ? 0 : -1;
      const detail = cell.title || grid.title;
      if (!detail) return;
      // Without scripts the detail is a tooltip. With them, that would show it twice.
      cell.dataset.detail = detail;
      const isNameless = grid.matches(".strategy");
      cell.setAttribute("aria-label", isNameless ? `${cell.dataset.hand}: ${detail}` : detail);
      cell.removeAttribute("title");
    });
    grid.removeAttribute("title");
  }
}

function showDetail(cell) {
  const line = cell?.closest("figure")?.querySelector(".detail");
  if (!line || !cell.dataset.detail) return;
  line.textContent = cell.dataset.detail;
  line.classList.add("filled");
}

on("pointerover", CELL, showDetail);

on("pointerout", ".grid", (grid, event) => {
  if (!grid.contains(event.relatedTarget)) showDetail(grid.querySelector(".chosen"));
});

// The chosen hand of each chart, so that its figures follow a slider.
const chosenHands = new Map();

function chooseAgain() {
  for (const [figure, hand] of chosenHands) {
    const cell = document.getElementById(figure)?.querySelector(`[data-hand="${hand}"]`);
    if (cell) choose(cell);
  }
}

function choose(cell) {
  const figure = cell.closest("figure[id]");
  if (figure) chosenHands.set(figure.id, cell.dataset.hand);
  for (const link of document.querySelectorAll(`a[data-follows="${figure?.id}"]`)) {
    link.search = link.search.replace(/(?<=[?&]hand=)[^&]*/, cell.dataset.hand);
    link.querySelector("[data-chosen]")?.replaceChildren(cell.dataset.hand);
  }
  for (const other of cellsOf(cell.closest(GRID))) {
    other.tabIndex = other === cell ? 0 : -1;
    other.classList.toggle("chosen", other === cell);
  }
  showDetail(cell);
  const deal = cell.closest("figure")?.querySelector("[data-deal]");
  if (deal) {
    deal.dataset.deal = cell.dataset.card;
    deal.disabled = !cell.dataset.card;
    deal.textContent = deal.disabled ? "Choose a card to deal" : `Deal ${cell.firstChild.data}`;
  }
}

on("focusin", CELL, choose);

on("keydown", CELL, (cell, event) => {
  if (!(event.key in STEPS) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  const cells = cellsOf(cell.closest(GRID));
  cells[cells.indexOf(cell) + STEPS[event.key]]?.focus();
});

whenDrawn(prepareGrids);
whenDrawn(chooseAgain);

// The card picker.
import { cardsIn, inputOf, onceRead } from "./field.js";
import { edited } from "./live.js";
import { on } from "./page.js";

// Half a hand or flop is no mistake yet, so the server hears of it only if it is left that way.
const UNFINISHED_MS = 4000;

export function drawCards(field) {
  const own = cardsIn(field);
  const others = [...field.closest("form").querySelectorAll(".field")].filter((other) => other !== field);
  const used = others.flatMap(cardsIn);
  for (const button of field.querySelectorAll("[data-card]")) {
    const isOwn = own.includes(button.dataset.card);
    button.setAttribute("aria-pressed", isOwn);
    button.setAttribute("aria-disabled", !isOwn && used.includes(button.dataset.card));
  }
}

on("click", ".editor .picker button", (button) => {
  const field = button.closest(".field");
  onceRead(field, () => button.ariaDisabled !== "true" && pick(field, button));
});

function pick(field, button) {
  const sizes = field.dataset.sizes.split(" ").filter(Boolean).map(Number);
  const { card } = button.dataset;
  const buttons = [...field.querySelectorAll("[data-card]")];
  const pressed = buttons.filter((b) => b.ariaPressed === "true").map((b) => b.dataset.card);
  const text = inputOf(field).value;
  let cards = pressed.sort((a, b) => text.indexOf(a) - text.indexOf(b));
  if (cards.includes(card)) cards = cards.filter((other) => other !== card);
  else if (cards.length !== sizes.at(-1)) cards.push(card);
  else if (sizes.length === 1) cards = [card]; // a third card starts a new hand
  else cards.splice(-1, 1, card); // a sixth changes the river

  inputOf(field).value = cards.join("");
  for (const other of buttons) other.setAttribute("aria-pressed", cards.includes(other.dataset.card));
  edited(!sizes.length || sizes.includes(cards.length) ? 0 : UNFINISHED_MS);
}

// The next hand comes so fast that the second half of a double click would answer it unseen.
import { on } from "./page.js";

on("click", "#try button", (_, event) => event.detail > 1 && event.preventDefault());

// The chosen hand stays chosen at another depth or position.
on("focusin", "#chart td", (cell) => {
  document.getElementById("chosen").value = cell.dataset.hand;
});

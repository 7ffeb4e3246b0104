// What really happened: a line that changes is followed to its end.
import { calculate, keepForBack } from "./live.js";
import { on } from "./page.js";

function showItsEnd() {
  for (const name of ["node", "decision", "seat"]) document.getElementById(`id_${name}`).value = "";
}

on("input", "#id_line", showItsEnd);

on("submit", "form.real", (form, event) => {
  event.preventDefault();
  document.getElementById("id_line").value = `${form.dataset.before}r${form.elements[0].value.trim()}`;
  showItsEnd();
  keepForBack();
  calculate();
});

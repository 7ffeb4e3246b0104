// A line that changes is followed to its end, and a new board starts at its first decision, unlocked.
import { calculate, keepForBack } from "./live.js";
import { on } from "./page.js";

function showItsEnd() {
  for (const name of ["node", "decision", "seat"]) document.getElementById(`id_${name}`).value = "";
}

on("input", "#id_line", showItsEnd);

let board = document.getElementById("id_b")?.value;

on("htmx:configRequest", "#tool:has(#id_b):has(#id_node)", (form, { detail }) => {
  if (form.elements.b.value === board) return;
  board = form.elements.b.value;
  for (const input of form.querySelectorAll("[name=node], [name^=lock-]")) {
    input.value = "";
    detail.formData.set(input.name, "");
  }
});

on("submit", "form.real", (form, event) => {
  event.preventDefault();
  document.getElementById("id_line").value = `${form.dataset.before}r${form.elements[0].value.trim()}`;
  showItsEnd();
  keepForBack();
  calculate();
});

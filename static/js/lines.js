// A line that changes is followed to its end, and a new board starts at its first decision.
import { calculate, keepForBack } from "./live.js";
import { on } from "./page.js";

function showItsEnd() {
  for (const name of ["node", "decision", "seat"]) document.getElementById(`id_${name}`).value = "";
}

on("input", "#id_line", showItsEnd);

let board = document.getElementById("id_b")?.value;
// Where each board was left, so that undoing a slip in Board goes back there.
const nodesByBoard = new Map();

on("htmx:configRequest", "#tool:has(#id_b):has(#id_node)", (form, { detail }) => {
  const { b, node } = form.elements;
  if (b.value === board) return;
  nodesByBoard.set(board, node.value);
  board = b.value;
  node.value = nodesByBoard.get(board) ?? "";
  detail.formData.set("node", node.value);
});

on("submit", "form.real", (form, event) => {
  event.preventDefault();
  document.getElementById("id_line").value = `${form.dataset.before}r${form.elements[0].value.trim()}`;
  showItsEnd();
  keepForBack();
  calculate();
});

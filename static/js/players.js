// Adds and removes players in the page, so that nothing being typed or painted is replaced.
import { inputOf, markUnread, statusOf } from "./field.js";
import { rearranged } from "./live.js";
import { on } from "./page.js";

const list = document.getElementById("players");
const add = list.querySelector("[name=add]");
const players = () => [...list.querySelectorAll(".player")];

function renumber() {
  const rows = players();
  rows.forEach((row, index) => {
    const numbered = (text) => text.replace(/(?<=id_p|layer )\d+/, index + 1);
    for (const part of row.querySelectorAll("*")) {
      for (const name of ["id", "for", "aria-describedby", "aria-label"]) {
        if (part.hasAttribute(name)) part.setAttribute(name, numbered(part.getAttribute(name)));
      }
    }
    const label = row.querySelector("label");
    label.textContent = numbered(label.textContent);
    row.querySelector("[name=remove]").hidden = rows.length <= list.dataset.fewest;
  });
  add.hidden = rows.length >= list.dataset.most;
  rearranged();
}

on("click", "#players [name=add]", (_, event) => {
  event.preventDefault();
  const row = players().at(-1).cloneNode(true);
  const field = row.querySelector(".field");
  row.querySelector(".editor")?.remove();
  row.querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", false);
  statusOf(field).replaceChildren();
  inputOf(field).value = "random";
  markUnread(field);
  add.before(row);
  renumber();
  if (add.hidden || matchMedia("(pointer: fine)").matches) inputOf(field).select();
});

on("click", "#players [name=remove]", (button, event) => {
  event.preventDefault();
  button.closest(".player").remove();
  renumber();
  add.focus({ preventScroll: true });
});

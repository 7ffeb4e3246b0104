// Hands go as soon as they are pasted, dropped or chosen. Without scripts there is a button.
import { on, toast } from "./page.js";

const MOST_FILES = 500;
const MOST_BYTES = 50 * 2 ** 20;
const LONGEST_PASTE = 500_000; // characters, past which it goes as a file
const zone = document.querySelector("[data-drop]");

function send(files) {
  const bytes = [...files].reduce((sum, file) => sum + file.size, 0);
  if (files.length > MOST_FILES || bytes > MOST_BYTES) {
    zone.elements.file.value = "";
    toast(`Send at most ${MOST_FILES} files and 50 MB at a time. A zip can hold more files.`);
    return;
  }
  zone.elements.file.files = files;
  zone.requestSubmit();
}

on("change", "[data-drop] [type=file]", (input) => input.files.length && send(input.files));

on("paste", "[data-drop] textarea", (box, event) => {
  const text = event.clipboardData.getData("text");
  if (text.length > LONGEST_PASTE) {
    event.preventDefault();
    box.value = "";
    const held = new DataTransfer();
    held.items.add(new File([`\ufeff${text}`], "The text"));
    send(held.files);
  } else if (text.trim().includes("\n")) {
    box.select(); // so that it replaces a hand that was refused, and doesn't land inside it
    setTimeout(() => zone.requestSubmit());
  }
});

// With no cookie yet, each half of a double click would make a player of its own.
on("click", "[data-drop] button", (_, event) => event.detail > 1 && event.preventDefault());

on("submit", "[data-drop]", () => {
  zone.querySelector(".status").replaceChildren(Object.assign(document.createElement("p"), { textContent: "Reading…" }));
});

// Back shows the page as it was left.
addEventListener("pageshow", (event) => {
  if (!event.persisted || !zone) return;
  zone.reset();
  zone.querySelector(".status").replaceChildren();
});

if (zone) {
  // A file that misses the box would otherwise replace the page.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    send(event.dataTransfer.files);
  });
}

on("change", "[data-filters] select", (select) => select.form.requestSubmit());

on("click", "[data-fills]", (button) => {
  document.getElementById(button.dataset.fills).value = button.value;
});

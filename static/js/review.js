// Hands go as soon as they are pasted, dropped or chosen. Without scripts there is a button.
import { on, toast } from "./page.js";

const MOST_FILES = 400; // these two are for one request
const MOST_BYTES = 50 * 2 ** 20;
const HISTORY = /^[^.].*\.(txt|xml|ohh|json|log|zip)$/i; // the files that are taken from a folder
const LONGEST_PASTE = 500_000; // characters, past which it goes as a file
const zone = document.querySelector("[data-drop]");

function say(text) {
  zone.querySelector(".status").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

function send(files) {
  const tooLarge = files.find((file) => file.size > MOST_BYTES);
  if (tooLarge || !files.length) {
    zone.elements.file.value = "";
    toast(tooLarge ? `${tooLarge.name} is over 50 MB. Split it, and send the parts.` : "That folder has no hand histories.");
    return;
  }
  const parts = inParts(files);
  if (parts.length > 1) {
    sendInParts(parts);
    return;
  }
  const held = new DataTransfer();
  for (const file of files) held.items.add(file);
  zone.elements.file.files = held.files;
  zone.requestSubmit();
}

function inParts(files) {
  const parts = [[]];
  let bytes = 0;
  for (const file of files) {
    if (parts.at(-1).length === MOST_FILES || bytes + file.size > MOST_BYTES) {
      parts.push([]);
      bytes = 0;
    }
    parts.at(-1).push(file);
    bytes += file.size;
  }
  return parts;
}

async function sendInParts(parts) {
  zone.elements.file.value = "";
  for (const [place, files] of parts.entries()) {
    say(`Sending part ${place + 1} of ${parts.length}. Keep this page open until they are all sent.`);
    const body = new FormData(zone);
    body.set("part", place + 1 < parts.length ? "more" : "last");
    body.delete("file");
    for (const file of files) body.append("file", file);
    const reply = await fetch(zone.action, { method: "POST", body }).catch(() => null);
    if (!reply?.ok) {
      say(`Part ${place + 1} of ${parts.length} didn't arrive. Send the files again: no hand is stored twice.`);
      return;
    }
  }
  location.assign(zone.action);
}

async function filesIn(entry) {
  if (entry.isFile) return HISTORY.test(entry.name) ? [await new Promise((found) => entry.file(found))] : [];
  const reader = entry.createReader();
  const next = () => new Promise((found) => reader.readEntries(found));
  const files = [];
  for (let entries = await next(); entries.length; entries = await next()) {
    files.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
  return files;
}

on("change", "[data-drop] [type=file]", (input) => {
  const files = [...input.files];
  if (files.length) send(input.matches("[data-folder]") ? files.filter((file) => HISTORY.test(file.name)) : files);
});

on("paste", "[data-drop] textarea", (box, event) => {
  const text = event.clipboardData.getData("text");
  if (text.length > LONGEST_PASTE) {
    event.preventDefault();
    box.value = "";
    send([new File([`\ufeff${text}`], "The text")]);
  } else if (text.trim().includes("\n")) {
    box.select(); // so that it replaces a hand that was refused, and doesn't land inside it
    setTimeout(() => zone.requestSubmit());
  }
});

// With no cookie yet, each half of a double click would make a player of its own.
on("click", "[data-drop] button", (_, event) => event.detail > 1 && event.preventDefault());

on("submit", "[data-drop]", () => say("Reading…"));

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
  document.addEventListener("drop", async (event) => {
    zone.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
    });
    send((await Promise.all(found)).flat());
  });
}

on("change", "[data-filters] select", (select) => select.form.requestSubmit());

on("click", "[data-fills]", (button) => {
  document.getElementById(button.dataset.fills).value = button.value;
});

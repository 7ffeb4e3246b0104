// Controls that fill in other fields: presets, and sliders beside a typed number.
import { edited } from "./live.js";
import { on, whenDrawn } from "./page.js";

const input = (name) => document.getElementById(`id_${name}`);

function markPresets() {
  for (const preset of document.querySelectorAll("[data-preset]")) {
    const fields = Object.entries(JSON.parse(preset.dataset.preset));
    preset.setAttribute("aria-current", fields.every(([name, text]) => input(name).value === text));
  }
}

on("click", "[data-preset]", (preset, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  for (const [name, text] of Object.entries(JSON.parse(preset.dataset.preset))) input(name).value = text;
  markPresets();
  edited();
  document.getElementById(preset.dataset.reveals)?.scrollIntoView({ behavior: "smooth" });
});

on("input", "[data-slides]", (slider) => {
  input(slider.dataset.slides).value = slider.value + (slider.dataset.unit ?? "");
  edited();
});

on("input", "#tool [name]", ({ name, value }) => {
  const slider = document.querySelector(`[data-slides="${name}"]`);
  const number = parseFloat(value.replace(",", "."));
  if (slider && !Number.isNaN(number)) slider.value = number;
});

whenDrawn(markPresets);

// Controls that fill in other fields: presets, and sliders beside a typed number.
import { calculate, edited, keepForBack } from "./live.js";
import { on, whenDrawn } from "./page.js";

// Where each position of a slider would start a solve, only the one that it rests on does.
const SETTLING_MS = 300;

/** A group of radio buttons is set through its list, since its fieldset has no value. */
function input(name) {
  const control = document.getElementById(`id_${name}`);
  return control?.type === "fieldset" ? control.form.elements[name] : control;
}

function markPresets(presets) {
  for (const preset of presets) {
    const fields = Object.entries(JSON.parse(preset.dataset.preset));
    preset.setAttribute("aria-current", fields.every(([name, text]) => input(name).value === text));
  }
}

on("click", "[data-preset]", (preset, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  for (const [name, text] of Object.entries(JSON.parse(preset.dataset.preset))) {
    input(name).value = text;
    moveSlider(input(name));
  }
  markPresets(preset.closest(".presets")?.children ?? []);
  keepForBack();
  if ("calculates" in preset.dataset) calculate();
  else edited();
  document.getElementById(preset.closest("[data-reveals]")?.dataset.reveals)?.scrollIntoView({ behavior: "smooth" });
});

on("input", "[data-slides]", (slider) => {
  input(slider.dataset.slides).value = slider.value + (slider.dataset.unit ?? "");
  moveSlider(input(slider.dataset.slides));
  edited(document.querySelector("[data-settles]") || slider.dataset.slides === "players" ? SETTLING_MS : 0);
});

function moveSlider({ name, value }) {
  const number = parseFloat(value.replace(",", "."));
  if (Number.isNaN(number)) return;
  for (const slider of document.querySelectorAll(`[data-slides="${name}"]`)) slider.value = number;
}

on("input", "#tool [name]", moveSlider);

// Those in the answer come marked from the server.
whenDrawn(() => markPresets(document.querySelectorAll(".presets [data-preset]:not(#answer *)")));

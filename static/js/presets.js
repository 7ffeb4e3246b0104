// Controls that fill in other fields: presets, and sliders beside a typed number.
import { calculate, currentLink, edited, keepForBack } from "./live.js";
import { on, whenDrawn, withField } from "./page.js";

// Where each position of a slider would start a solve, only the one that it rests on does.
const SETTLING_MS = 300;

/** A group of radio buttons is set through its list, since its fieldset has no value. */
function input(name) {
  const control = document.getElementById(`id_${name}`);
  return control?.type === "fieldset" ? control.form.elements[name] : control;
}

/** The names and texts of the fields that a preset fills in. */
function fieldsOf(preset) {
  if (preset.matches("button")) return [...new URLSearchParams(preset.value)];
  const { searchParams } = new URL(preset.getAttribute("href"), location.href);
  return preset.dataset.preset.split(" ").map((name) => [name, searchParams.get(name) ?? ""]);
}

function markPresets(presets) {
  for (const preset of presets) {
    preset.setAttribute("aria-current", fieldsOf(preset).every(([name, text]) => input(name).value === text));
  }
}

on("click", "[data-preset]", (preset, event) => {
  if (preset.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  event.preventDefault();
  for (const [name, text] of fieldsOf(preset)) {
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

// A shortcut comes with only its own fields, since a table of whole links would double the page.
whenDrawn(() => {
  for (const shortcut of document.querySelectorAll("[data-shortcut]:not([href])")) {
    const [path, query = ""] = currentLink().split("?");
    const fields = shortcut.dataset.shortcut.split("&").map((field) => field.split("="));
    shortcut.setAttribute("href", `${path}?${fields.reduce((all, field) => withField(all, ...field), query)}`);
    shortcut.dataset.preset = fields.map(([name]) => name).join(" ");
  }
});

// Those in the answer come marked from the server.
whenDrawn(() => markPresets(document.querySelectorAll(".presets [data-preset]:not(#answer *)")));

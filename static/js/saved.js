// The dialog that saves a spot, or saves and chooses a field's range or payouts.
import { isCurrent, retryIfFailed } from "./live.js";
import { on, whenDrawn } from "./page.js";

const dialog = document.getElementById("dialog");
let field = null; // the one whose button opened the dialog

const inputsOf = (element) => [element.querySelector("textarea"), element.querySelector("[name$=_column]")];

dialog.addEventListener("htmx:afterSwap", () => {
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[autofocus]")?.select?.();
});

on("click", "[data-close-dialog]", () => dialog.close());

// The link to save comes with the answer, so Save waits for one that is on its way.
let waiting = null; // the button that was pressed

on("click", "[form=save]:not([name=copy])", (button, event) => {
  waiting = isCurrent() ? null : button;
  if (!waiting) return;
  event.preventDefault();
  retryIfFailed();
});

whenDrawn(() => {
  if (!waiting || !isCurrent()) return;
  const same = `[form=save]:not([name=copy])${waiting.hasAttribute("formaction") ? "[formaction]" : ":not([formaction])"}`;
  waiting = null;
  document.getElementById("save").requestSubmit(document.querySelector(same));
});

// A saved spot's title and note last while it is explored, but not once it is changed.
for (const change of ["input", "click"]) {
  on(change, change === "input" ? "#tool" : "#tool :is([data-preset], .editor, .rows button)", () => {
    const banner = document.querySelector(".saved-banner");
    if (banner) document.title = document.title.replace(`${banner.dataset.title} · `, "");
    banner?.remove();
  });
}

on("htmx:configRequest", "#save", (_, { detail }) => {
  const button = detail.triggeringEvent.submitter;
  detail.formData.set("copy", button?.name === "copy" ? button.value : "");
  // Choosing a hand changes the link without the server's knowing.
  detail.formData.set("link", button?.name === "link" ? button.value : document.getElementById("link").dataset.link);
  if (button?.hasAttribute("formaction")) detail.path = button.formAction;
  detail.formData.set("title", document.getElementById("setup").textContent.trim() || document.querySelector("h1").textContent);
});

on("click", "[data-saved]", (button) => {
  field = button.closest(".field");
  const [text, column] = inputsOf(field);
  const values = { text: text.value, column: column?.value ?? "" };
  window.htmx.ajax("POST", button.dataset.saved, { source: dialog, target: dialog, values });
});

on("click", "[data-fills-field]", (button) => {
  dialog.close();
  if (!field) return;
  const [text, column] = inputsOf(field);
  if (column) column.value = "";
  text.value = button.dataset.fillsField;
  text.dispatchEvent(new Event("input", { bubbles: true }));
});

import { on, toast } from "./page.js";

async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers offer the clipboard only to HTTPS and localhost, and a club's site may be neither.
    const focused = document.activeElement;
    const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    focused?.focus();
    if (!copied) return toast("The browser wouldn't copy that.");
  }
  toast(`${what} copied`);
}

on("click", "[data-copy]", (button) => copy(button.dataset.copy, button.dataset.what ?? "Range"));
on("click", "[data-copy-field]", (button) =>
  copy(button.closest(".field").querySelector("textarea").value, "Range"),
);
on("click", "[data-copy-link]", () => {
  const link = document.getElementById("link")?.dataset.link ?? location.href;
  copy(new URL(link, location.href).href, "Link");
});

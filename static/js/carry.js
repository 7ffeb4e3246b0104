// A link to a sister page takes along the inputs that both pages have.
import { on } from "./page.js";

on("click", "nav[data-carries] a:not([aria-current=page])", (link) => {
  const here = new URLSearchParams(location.search);
  const depth = location.pathname.match(/(\d+)bb\/$/);
  if (depth) here.set("stack", depth[1]);
  const names = link.dataset.takes?.split(" ") ?? [];
  link.search = new URLSearchParams([...here].filter(([name]) => names.includes(name)));
  const stack = Number(here.get("stack"));
  if (Number.isInteger(stack) && stack >= 2 && stack <= 25) {
    link.pathname = link.pathname.replace(/\d+(?=bb\/$)/, stack);
  }
});

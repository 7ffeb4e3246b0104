// A round's keys and shot clock.
import { whenDrawn } from "./page.js";

// The next hand comes so fast that the second half of a double tap would answer it unseen.
const SETTLE_MS = 300;

const RETRY_MS = 3000;

const round = document.getElementById("round");
let shownAt = -SETTLE_MS;
let ticking;

const isSettled = () => performance.now() - shownAt >= SETTLE_MS;

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // These keys have their own meaning on a focused link, button or grid.
  if (key.startsWith("Arrow") && event.target.closest(".grid")) return;
  if ((key === "Space" || key === "Enter") && event.target.closest("a, button")) return;
  const button = round.querySelector(`[data-keys~="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

round.addEventListener(
  "click",
  (event) => event.target.closest(".choices button:not([hidden]), .start button") && !isSettled() && event.preventDefault(),
  true,
);

round.addEventListener("htmx:afterSwap", () => {
  shownAt = performance.now();
  const cards = [...round.querySelectorAll(".dealt-cards .card")].map((card) => card.ariaLabel);
  const said = [...round.querySelectorAll("[data-spoken]")].map((part) => part.innerText);
  document.getElementById("spoken").textContent = [...said, ...cards].join(" ");
  round.removeAttribute("data-ready");
  setTimeout(() => isSettled() && round.setAttribute("data-ready", ""), SETTLE_MS + 10);
});
round.setAttribute("data-ready", "");

whenDrawn(() => {
  clearInterval(ticking);
  const clock = round.querySelector(".clock");
  if (!clock) return;
  const deadline = performance.now() + 1000 * clock.value;
  ticking = setInterval(() => {
    clock.value = (deadline - performance.now()) / 1000;
    if (clock.value > 0) return;
    clearInterval(ticking);
    const timeOut = () => round.querySelector("[value=timeout]").click();
    timeOut();
    ticking = setInterval(timeOut, RETRY_MS); // until a reply redraws the page
  }, 50);
});

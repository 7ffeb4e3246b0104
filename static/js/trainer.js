// A round's keys and clicks.
import "./clock.js";
import { NO_REPLY, on, toast } from "./page.js";

// The next hand comes so fast that the second half of a double tap would answer it unseen.
const SETTLE_MS = 300;

const round = document.getElementById("round");
let shownAt;

const isSettled = () => performance.now() - shownAt >= SETTLE_MS;

function settle() {
  shownAt = performance.now();
  round.removeAttribute("data-ready");
  setTimeout(() => isSettled() && round.setAttribute("data-ready", ""), SETTLE_MS + 10);
}
settle();

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // These keys have their own meaning on a focused link, button or grid.
  if (key.startsWith("Arrow") && event.target.closest(".grid")) return;
  if (key === "Enter" && event.target.closest("a, button, summary")) return;
  if (key === "Space" && event.target.closest("button, summary")) return;
  // Pressed from habit after a right answer, it would scroll the new hand away.
  if (key === "Space" && round.querySelector(".hand")) event.preventDefault();
  const button = round.querySelector(`[data-keys~="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

// A clicked button would keep the focus into the next hand, and Space or Enter would press it again.
on("mousedown", "#round .hand button", (_, event) => {
  event.preventDefault();
  document.activeElement.blur();
});

round.addEventListener(
  "click",
  (event) => event.target.closest("a, button:not([hidden])") && !isSettled() && event.preventDefault(),
  true,
);

round.addEventListener("htmx:timeout", () => toast(NO_REPLY));

round.addEventListener("htmx:afterSwap", () => {
  settle();
  const cards = [...round.querySelectorAll(".board .card, .dealt-cards .card")].map((card) => card.ariaLabel);
  const said = [...round.querySelectorAll("[data-spoken]")].map((part) => part.innerText);
  document.getElementById("spoken").textContent = [...said, ...cards].join(" ");
});

// The shot clock. It runs only while the hand is in front of the player and they can answer it.
import { whenDrawn } from "./page.js";

const TICK_MS = 50;
// A longer gap between ticks means that the page was asleep.
const LONGEST_TICK_MS = 250;

const round = document.getElementById("round");
let ticking;
let isSending = false;
let hasFailed = false;

function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** What to tell the player; nothing while the clock runs. */
function whyStopped() {
  if (!navigator.onLine) return "Clock stopped: you are offline.";
  if (hasFailed) return "Clock stopped: no reply. Answer again.";
  const isAway = document.hidden || !document.hasFocus();
  const isReading = round.querySelector(".look-back[open]") || !isInSight(round.querySelector(".dealt-cards"));
  return isAway || isReading ? "Clock stopped." : "";
}

function run(clock) {
  const notice = round.querySelector(".stopped");
  let tickedAt = performance.now();
  ticking = setInterval(() => {
    const passed = Math.min(performance.now() - tickedAt, LONGEST_TICK_MS);
    tickedAt = performance.now();
    const why = whyStopped();
    if (notice.textContent !== why) notice.textContent = why;
    if (why || isSending) return;
    clock.value -= passed / 1000;
    if (clock.value <= 0) round.querySelector("[value=timeout]").click();
  }, TICK_MS);
}

round.addEventListener("htmx:beforeSend", () => (isSending = true));
// It then stays stopped for this hand. A time-out isn't sent again: the player had no way to answer.
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  round.addEventListener(failure, () => (hasFailed = true));
}

whenDrawn(() => {
  clearInterval(ticking);
  isSending = hasFailed = false;
  const clock = round.querySelector(".clock");
  if (clock) run(clock);
});

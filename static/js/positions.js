// The line, the locks and the decision shown count seats, but belong to positions. When the rows of
// stacks change, they are renumbered so that the button's raise is still the button's.
import { inputOf, statusOf } from "./field.js";
import { rearranged } from "./live.js";
import { on, toast } from "./page.js";

const TO_ACT = "?";
const START = "start";
const OF_THE_REAL_HAND = ["line", "early_folds", "cards", "net", "board", "shown"];

/** `kept` has each old seat's new number, or 0 if its position or its player is gone. */
export function keepPositions(form, kept, seats) {
  if (kept.length === seats && kept.every((seat, at) => seat === at + 1)) return;
  const { decision, chart, node, line, early_folds: earlyFolds } = form.elements;
  const lost = [];
  const upTo = (path) => movedSteps([...path.split("-").filter((step) => step !== START), TO_ACT], kept, seats)?.slice(0, -1).join("-");

  if (line?.value) {
    const status = statusOf(line.closest(".field"));
    const moved = status.dataset.steps && upTo(status.dataset.steps);
    if (moved === undefined) {
      lost.push("the line");
      for (const name of OF_THE_REAL_HAND) if (form.elements[name]) form.elements[name].value = "";
    }
    line.value = status.dataset.steps = moved ?? "";
  }
  if (earlyFolds) earlyFolds.value = "";
  if (chart?.value && !(node.value || decision.value || line.value || lost.length)) node.value = START;
  const isOnlyByLine = !(node?.value || decision?.value);
  const shown = [node?.value && upTo(node.value), decision?.value && movedName(decision.value, kept)];
  if (node?.value) node.value = shown[0] === "" ? START : (shown[0] ?? "");
  if (decision) decision.value = shown[1] ?? "";
  if (chart && (shown.includes(undefined) || (isOnlyByLine && lost.length))) chart.value = "";

  for (const lock of form.querySelectorAll("textarea[name^=lock]")) {
    const [, path, bySeats] = lock.name.match(/^lock(?:-(.*)|(.*))$/);
    const steps = path && movedSteps(path.split("-"), kept, seats);
    const name = path ? steps && `-${steps.join("-")}` : movedName(bySeats, kept);
    if (name) renameLock(lock.closest(".field"), name);
    else lock.closest(".field").remove();
    if (!name && lock.value) lost.push("a lock");
  }
  if (lost.length) toast(`A seat that acted is gone, and so is ${[...new Set(lost)].join(" and ")}. Back undoes this.`);
}

/** Another table has taken this one's place. */
export function forgetPositions(form) {
  const hasLocks = [...form.querySelectorAll("textarea[name^=lock]")].some((lock) => lock.value);
  const hasLine = form.elements.line?.value;
  keepPositions(form, [], -1);
  if (hasLocks || hasLine) toast(`The ${hasLocks ? "locks" : "line"} went with the table that ${hasLocks ? "they were" : "it was"} for.`);
  rearranged();
}

/** A decision that is named for its seats, like 4v1. Undefined if one of them is gone. */
function movedName(name, kept) {
  const seats = name.split("v").map((seat) => kept[seat - 1]);
  return seats.every(Boolean) ? seats.join("v") : undefined;
}

/** A path has a step for each seat in turn, and a new seat folds. Undefined if one that acted is gone. */
function movedSteps(steps, kept, seats) {
  const firstRound = steps.slice(0, kept.length);
  const later = steps.slice(kept.length);
  const moved = Array(Math.max(seats, 0)).fill("f");
  for (const [at, step] of firstRound.entries()) {
    if (kept[at]) moved[kept[at] - 1] = step;
    else if (step !== "f") return undefined;
  }
  if (!kept.length) return undefined;
  return later.length ? [...moved, ...later] : moved.slice(0, kept[firstRound.length - 1]);
}

function renameLock(field, decision) {
  const input = inputOf(field);
  input.name = `lock${decision}`;
  input.id = field.querySelector("label").htmlFor = `id_${input.name}`;
  statusOf(field).id = `${input.id}-status`;
  input.setAttribute("aria-describedby", statusOf(field).id);
}

// Until the server has read it again, the line's steps aren't known.
on("input", "#id_line", (line) => delete statusOf(line.closest(".field")).dataset.steps);

// The parts of a field. The server reads its text, and says what is in it on the status line.
import { retryIfFailed } from "./live.js";

export const inputOf = (field) => field.querySelector("[name]");
export const statusOf = (field) => field.querySelector(".status");
export const cardsIn = (field) => statusOf(field).dataset.cards?.match(/../g) ?? [];

// Between a change of text and the server's reply, an editor doesn't know what the field holds.
const unread = new Set();
const waiting = [];

export const isUnread = (field) => unread.has(field);
export const markUnread = (field) => unread.add(field);

export function markRead() {
  unread.clear();
  for (const action of waiting.splice(0)) action();
}

/** Act now, or as soon as the field's contents are known. */
export function onceRead(field, action) {
  if (!isUnread(field)) return action();
  waiting.push(action);
  retryIfFailed();
}

/** A visitor who is told to try again will repeat these, and a card picked twice is put back. */
export function dropWaiting() {
  waiting.length = 0;
}

// The parts of a field. The server reads its text, and says what is in it on the status line.

export const inputOf = (field) => field.querySelector("[name]");
export const statusOf = (field) => field.querySelector(".status");
export const cardsIn = (field) => statusOf(field).dataset.cards.match(/../g) ?? [];

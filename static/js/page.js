// Small things that every module needs.

/** Listen on the document, so that elements swapped in later are covered too. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

/** Run now, and again whenever htmx has changed the page. */
export function whenDrawn(handler) {
  handler();
  document.addEventListener("htmx:afterSwap", handler);
}

/** A link's query with one field set, or left out if it is empty. The rest stay as the server wrote them. */
export function withField(search, name, text) {
  const others = search.replace("?", "").split("&").filter((field) => field && !field.startsWith(`${name}=`));
  return [...others, ...(text ? [`${name}=${text}`] : [])].join("&");
}

let toastTimer;

export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 1500 + 50 * message.length);
}

export const NO_REPLY = "The site didn't answer. What you typed is still here; try again.";

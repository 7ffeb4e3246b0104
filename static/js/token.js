// Signing in changes the token that forms must carry, so a page in another tab has an outdated one.
// Each form takes the current token from its cookie as it is sent.
import { toast } from "./page.js";

function renewToken(form) {
  const input = form.elements?.csrfmiddlewaretoken;
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (input && token) input.value = token;
}

document.addEventListener("submit", ({ target }) => renewToken(target), true);
// htmx also sends forms on other events, such as the end of a job. This comes before it reads them.
document.addEventListener("htmx:confirm", ({ target }) => renewToken(target));

// The cookie was gone, and the refusal has brought a new one. On the window, this has the last word.
addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 403) toast("That form had expired. Try again, and check that this browser accepts cookies.");
});

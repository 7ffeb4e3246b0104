// Keeps the address bar on what the page shows. htmx's own history isn't used, because it sends the
// link in a header, and a link of whole ranges is too long for that.

let shownAt = location.search;

/** Back returns to the address before a step, and skips any other. */
export function showAddress(link, isStep) {
  history[isStep ? "pushState" : "replaceState"](null, "", link);
  shownAt = location.search;
}

// From the start, since steps made before a reload are still this page's to go back to.
addEventListener("popstate", () => {
  if (shownAt === location.search) return; // only the part after # changed
  dispatchEvent(new Event("went-back"));
  location.reload();
});

// A link that swaps part of the page has its address shown once its part is.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const link = detail.requestConfig?.elt;
  if (!link?.matches("[data-keeps-address]") || link.search === location.search) return;
  showAddress(link.pathname + link.search, link.dataset.keepsAddress === "push");
});

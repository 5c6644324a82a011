// Brings the reader to what the address points at: opens the folds around it, marks the words of
// ?highlight=, and goes there again once MathJax has changed the height of everything above.
window.bookPage = (() => {
  "use strict";

  const FOLDS = "details, .admonition.dropdown";
  const article = document.querySelector("article.bd-article, .bd-search-container");
  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  const typeset = loaded.then(() => window.MathJax.startup.promise);

  const isOpen = (fold) => fold.open ?? !fold.classList.contains("toggle-hidden");

  /** Open the folds around an element, and the element if it is one. */
  function reveal(element) {
    for (let fold = element.closest(FOLDS); fold; fold = fold.parentElement.closest(FOLDS)) {
      if (!isOpen(fold)) fold.querySelector("summary, .toggle-button").click();
    }
  }

  /** The element that the address names. :target would miss a figure's own change of address. */
  function target() {
    const found = document.getElementById(location.hash.slice(1));
    return article.contains(found) ? found : null;
  }

  /** Take a parameter that has done its work out of the address, and return it. */
  function take(name) {
    const address = new URL(location.href);
    const value = address.searchParams.get(name);
    if (value === null) return null;
    address.searchParams.delete(name);
    history.replaceState(history.state, "", address);
    return value;
  }

  function goToTarget() {
    const place = target();
    if (!place) return;
    reveal(place);
    place.scrollIntoView({ behavior: "instant" });
    // A figure or a paragraph can be taller than the screen.
    if (place.matches("section")) return;
    place.querySelector("mark")?.scrollIntoView({ behavior: "instant", block: "nearest" });
  }

  let readerMoved = false;
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    addEventListener(type, () => (readerMoved = true), { once: true, passive: true, capture: true });
  }

  /** Run `go` whenever the loading page has moved, unless the reader has taken over. */
  async function arrive(go) {
    const frame = () => new Promise(requestAnimationFrame);
    // scrolling.js answers a change of size one frame later.
    const settled = typeset.then(frame).then(() => document.fonts.ready).then(frame).then(frame);
    for (const stage of [loaded, typeset, settled]) {
      await stage;
      if (!readerMoved) go();
    }
  }

  const { find, mark } = window.bookWords;
  const sought = new Set(find(take("highlight") ?? "").map(({ word }) => word));
  if (sought.size) loaded.then(() => mark(article, sought));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    article.querySelectorAll("mark.highlighted").forEach((m) => m.replaceWith(...m.childNodes));
  });

  // After Back or a reload, the browser returns to where the reader was.
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") arrive(goToTarget);
  else loaded.then(() => target() && reveal(target()));
  addEventListener("hashchange", () => {
    if (target()?.checkVisibility() === false) goToTarget();
  });

  return { FOLDS, article, typeset, isOpen, reveal, target, take, arrive };
})();

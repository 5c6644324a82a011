// Carries the reader's place through the link to the other edition. Headings have other ids there
// and menus other words, but the same things come in the same order, so they travel as positions.
(() => {
  "use strict";

  const { FOLDS, article, isOpen, reveal, target, take, arrive } = window.bookPage;
  const link = document.querySelector(".language-link");
  if (!link) return;

  const twin = link.href;
  const all = (selector) => [...article.querySelectorAll(selector)];
  const sections = () => all("section:has(> :is(h1, h2, h3, h4, h5, h6))");
  const landmarks = () => all(":is(h1, h2, h3, h4, h5, h6), .admonition, .cell, div.math, .citation");
  const top = (element) => element.getBoundingClientRect().top;
  const readingLine = () => document.querySelector(".bd-header-article").offsetHeight;

  /** "3-12" is the element at 3 in a list of 12. Lists of other lengths, as the glossary's, differ. */
  const position = (element, list) => `${list.indexOf(element)}-${list.length}`;
  const at = (text, list) => list.find((element) => position(element, list) === text);

  /** The distance from a landmark to the next one in sight. */
  function stretch(landmark, list) {
    const next = list.slice(list.indexOf(landmark) + 1).find((mark) => mark.checkVisibility());
    return (next ? top(next) : article.getBoundingClientRect().bottom) - top(landmark);
  }

  function leave() {
    const address = new URL(twin);
    address.search = location.search;
    address.hash = /^#p\d+$/.test(location.hash) ? "" : location.hash; // paragraphs are not twins
    const query = address.searchParams;
    window.bookFigures.forEach((figure) => figure.writeSettings(query, { asPositions: true }));

    const place = address.hash && target();
    if (sections().includes(place)) {
      address.hash = "";
      query.set("heading", position(place, sections()));
    }
    const list = landmarks();
    const passed = list.findLast((mark) => mark.checkVisibility() && top(mark) <= readingLine());
    const isAtPlace = place && top(place) >= 0 && top(place) < innerHeight / 3;
    if (!isAtPlace && (passed || place)) {
      const landmark = passed ?? list[0];
      const part = (readingLine() - top(landmark)) / stretch(landmark, list);
      const open = all(FOLDS).flatMap((fold, index) => (isOpen(fold) ? [index] : []));
      query.set("place", [position(landmark, list), part.toFixed(3), ...open].join("_"));
    }
    link.href = address;
  }

  // Before any way of following a link: a click, a key, a long press or "open in a new tab".
  for (const type of ["pointerdown", "focus", "contextmenu", "click"]) {
    link.addEventListener(type, leave);
  }

  const heading = at(take("heading"), sections());
  const [where, part, ...open] = take("place")?.split("_") ?? [];
  if (heading) location.replace(`#${heading.id}`);
  if (where) {
    arrive(() => {
      const list = landmarks();
      const landmark = at(where, list);
      if (!landmark) return;
      all(FOLDS).filter((_, index) => open.includes(String(index))).forEach(reveal);
      const distance = top(landmark) + Number(part) * stretch(landmark, list) - readingLine();
      scrollBy({ top: distance, behavior: "instant" });
    });
  }
})();

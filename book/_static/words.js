// What counts as a word, for the search and for the marks that it leaves on a page.
window.bookWords = (() => {
  "use strict";

  // The s of "Stone's" is no word, and "3.4" is one.
  const WORD = /\d+(?:\.\d+)+|(?!(?<=\p{L}['’])s(?![\p{L}\p{N}]))[\p{L}\p{M}\p{N}]+/giu;
  const UNMARKED = ".math, mjx-container, script, style, button, summary, [contenteditable], "
    + "textarea, .explore-controls";

  /** In lower case, and without accents. */
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  /** Each word of a text, as {word, start, end}. */
  const find = (text) =>
    [...text.matchAll(WORD)].map(({ 0: found, index }) => ({
      word: plain(found),
      start: index,
      end: index + found.length,
    }));

  /** Mark these words wherever they stand whole in the element, outside formulas and controls. */
  function mark(element, words) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => !node.parentElement.closest(UNMARKED))) {
      for (const { word, start, end } of find(text.data).reverse()) {
        if (!words.has(word)) continue;
        const range = new Range();
        range.setStart(text, start);
        range.setEnd(text, end);
        const marker = Object.assign(document.createElement("mark"), { className: "highlighted" });
        range.surroundContents(marker);
      }
    }
  }

  return { find, mark };
})();

// Paper is white, so a page is printed in the light theme. book.css does the rest.
(() => {
  "use strict";

  const page = document.documentElement.dataset;

  function setPrinting(isPrinting) {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = page.mode === "auto" ? preferred : page.mode;
    page.theme = isPrinting ? "light" : chosen;
  }

  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
})();

// Gives each figure a button that copies its address, with its settings.
(() => {
  "use strict";

  const TEXTS = {
    en: { copy: "Copy link", copied: "Link copied.", byHand: "Copy this link:" },
    es: { copy: "Copiar enlace", copied: "Enlace copiado.", byHand: "Copia este enlace:" },
  }[document.documentElement.lang];
  const MESSAGE_MS = 4000;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  for (const figure of window.bookFigures) {
    const button = element("button", { type: "button", textContent: TEXTS.copy });
    const status = element("span", { role: "status" });
    const field = element("input", { readOnly: true, ariaLabel: TEXTS.byHand });
    const bar = element("div", { className: "explore-link" });
    bar.append(status, button);
    figure.image.after(bar);

    let timer;
    const clear = () => {
      clearTimeout(timer);
      status.textContent = "";
      field.remove();
    };

    /** Browsers keep the clipboard from a site on plain HTTP, but may still copy a selection. */
    function copySelected(link) {
      status.after(Object.assign(field, { value: link }));
      field.focus();
      field.select();
      if (!document.execCommand("copy")) return false;
      field.remove();
      button.focus();
      return true;
    }

    button.addEventListener("click", async () => {
      clear();
      const link = figure.link();
      const isWritten = await navigator.clipboard?.writeText(link).then(() => true, () => false);
      const isCopied = isWritten || copySelected(link);
      status.textContent = isCopied ? TEXTS.copied : TEXTS.byHand;
      if (isCopied) timer = setTimeout(clear, MESSAGE_MS);
    });
    figure.element.addEventListener("input", clear); // the link would be out of date
  }
})();

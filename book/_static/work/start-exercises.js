// Modules and workers cannot start in a page opened from disk, so this classic script decides.
(() => {
  "use strict";

  const FROM_DISK = {
    en: "Python cannot start in a page opened from disk. In the site's folder, run “python -m http.server” and open the address that it prints; or use the chapter's notebook.",
    es: "Python no puede iniciarse en una página abierta desde el disco. En la carpeta del sitio, ejecuta «python -m http.server» y abre la dirección que indica; o usa el cuaderno del capítulo.",
  };

  // Built without Python, an exercise keeps its note that points to the notebook.
  if (!document.querySelector("meta[name=python-runtime]")) return;
  if (location.protocol !== "file:") {
    import("./exercise.js");
    return;
  }
  for (const note of document.querySelectorAll(".code-exercise-note")) {
    note.textContent = FROM_DISK[savedWork.language];
  }
})();

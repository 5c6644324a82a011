// The page of progress: marks each exercise of its list, and exports, imports and erases the work.
(() => {
  "use strict";

  const WORDS = {
    en: {
      solved: "Solved",
      changed: "Solved earlier",
      started: "Started",
      untouched: "",
      count: (done, all) => `${done} of ${all}`,
      total: (done, all) => `${done} of ${all} solved`,
      others: (count) => `Work on exercises that the book no longer has is kept too: ${count}.`,
      export: "Export",
      import: "Import",
      erase: "Erase all",
      sure: "Erase all your work on this book from this browser? Export it first to keep a copy.",
      erased: "Your work has been erased from this browser.",
      exported: (name) => `Look for ${name} among your downloads.`,
      imported: "Imported.",
      same: "The file holds nothing that is not here already.",
      added: (count) => `Exercises added: ${count}.`,
      updated: (count) => `Updated, as the file's work is newer: ${count}.`,
      kept: (count) => `Left as they were, as the work here is newer: ${count}.`,
      both: "An exercise's other code is under “Earlier versions”.",
      failed: "Nothing was imported, and your work is unchanged.",
      large: "The file is over 20 MB, too large to be an export of this book.",
      damaged: "The file is damaged, or is not an export of this book.",
      foreign: "The file is not an export of this book.",
      newer: "The file comes from a newer version of this book: reload this page, or use that one.",
      refused: "This browser's storage is full, or is forbidden.",
    },
    es: {
      solved: "Resuelto",
      changed: "Resuelto antes",
      started: "Empezado",
      untouched: "",
      count: (done, all) => `${done} de ${all}`,
      total: (done, all) => `${done} de ${all} resueltos`,
      others: (count) => `También se conserva el trabajo en ejercicios que el libro ya no tiene: ${count}.`,
      export: "Exportar",
      import: "Importar",
      erase: "Borrar todo",
      sure: "¿Borrar de este navegador todo tu trabajo en el libro? Expórtalo antes si quieres una copia.",
      erased: "Tu trabajo se ha borrado de este navegador.",
      exported: (name) => `Busca ${name} entre tus descargas.`,
      imported: "Importado.",
      same: "El archivo no contiene nada que no esté ya aquí.",
      added: (count) => `Ejercicios añadidos: ${count}.`,
      updated: (count) => `Actualizados, porque el trabajo del archivo es más reciente: ${count}.`,
      kept: (count) => `Sin cambios, porque el trabajo de aquí es más reciente: ${count}.`,
      both: "El otro código de cada ejercicio está en «Versiones anteriores».",
      failed: "No se importó nada, y tu trabajo sigue igual.",
      large: "El archivo supera los 20 MB: es demasiado grande para ser una exportación del libro.",
      damaged: "El archivo está dañado o no es una exportación de este libro.",
      foreign: "El archivo no es una exportación de este libro.",
      newer: "El archivo procede de una versión más reciente del libro: recarga esta página o usa aquella.",
      refused: "El almacenamiento del navegador está lleno o bloqueado.",
    },
  };
  const { element } = savedWork;
  const words = WORDS[savedWork.language];
  const root = document.querySelector("#progress");
  const itemsIn = (box) => [...box.querySelectorAll("[data-exercise]")];

  function stateOf(id) {
    const versions = savedWork.versions(id);
    if (versions[0]?.result === "correct") return "solved";
    if (versions.some(({ result }) => result === "correct")) return "changed";
    return versions.some(({ answer }) => answer) ? "started" : "untouched";
  }

  /** A count and a bar of the exercises in a box, with the function that brings them up to date. */
  function tally(box, phrase) {
    const [count, bar] = [element("span"), element("span", { className: "progress-meter" })];
    function update() {
      const states = itemsIn(box).map((item) => item.dataset.state);
      const done = states.filter((state) => state === "solved" || state === "changed").length;
      count.textContent = phrase(done, states.length);
      bar.style.setProperty("--done", `${(100 * done) / states.length}%`);
    }
    return { node: element("p", { className: "progress-tally" }, bar, count), update };
  }

  const total = tally(root, words.total);
  const tallies = [...root.querySelectorAll(".progress-chapter")].map((chapter) => {
    const counted = tally(chapter, words.count);
    chapter.querySelector("h2").after(counted.node);
    return counted;
  });
  for (const item of itemsIn(root)) item.append(element("span", { className: "progress-state" }));

  const status = element("p", { className: "progress-status" });
  status.setAttribute("role", "status");
  const warning = element("p", { className: "work-warning" });
  const others = element("p", { className: "progress-others" });

  function show(news = status.textContent) {
    const unlisted = new Set(savedWork.records().map(({ id }) => id));
    for (const item of itemsIn(root)) {
      item.dataset.state = stateOf(item.dataset.exercise);
      item.lastElementChild.textContent = words[item.dataset.state];
      unlisted.delete(item.dataset.exercise);
    }
    for (const { update } of [total, ...tallies]) update();
    others.textContent = unlisted.size ? words.others(unlisted.size) : "";
    warning.textContent = savedWork.trouble();
    status.textContent = news;
  }

  function exportWork() {
    const href = URL.createObjectURL(new Blob([workFile.text()], { type: "application/json" }));
    const day = new Date().toISOString().slice(0, 10);
    const download = `classification-work-${day}.json`;
    element("a", { href, download }).click();
    show(words.exported(download));
  }

  function reportOf({ fault, counts }) {
    if (fault) return [words[fault], words.failed];
    const lines = Object.entries(counts).flatMap(([kind, count]) => (count ? words[kind](count) : []));
    if (!lines.length) return [words.same];
    return [words.imported, ...lines, ...(counts.updated || counts.kept ? [words.both] : [])];
  }

  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  chooser.onchange = async () => {
    if (!chooser.files.length) return;
    show(reportOf(await workFile.merge(chooser.files[0])).join(" "));
    chooser.value = ""; // so that the same file can be chosen again
  };

  function eraseWork() {
    if (!confirm(words.sure)) return;
    savedWork.erase();
    show(words.erased);
  }

  const actions = { export: exportWork, import: () => chooser.click(), erase: eraseWork };
  const buttons = Object.entries(actions).map(([name, onclick]) =>
    element("button", { type: "button", className: name, onclick }, words[name]),
  );
  const bar = element("div", { className: "progress-actions" }, ...buttons, chooser);
  root.prepend(
    element("div", { className: "progress-summary" }, total.node, bar, status, warning, others),
  );
  savedWork.watch(() => show());
  show();
})();

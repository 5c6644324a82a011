// A reader's work, kept in their browser. docs/in-page-python.md describes the format.
//
// An exercise has versions, each under a key of its own, and the newest is the current one. A page
// only ever rewrites a version that it began itself, so no tab or import can erase another's work.
// This is a classic script, so that it also works in a page opened from disk.
window.savedWork = (() => {
  "use strict";

  const FORMAT = 1;
  const MOST_CHARACTERS = 100_000;
  const RESULTS = ["correct", "wrong", "not attempted"];
  const WORDS = {
    en: {
      refused: "Your work is not being saved: this browser's storage is full, or is forbidden.",
      long: "Your work is not being saved: an answer may have at most 100,000 characters.",
      damaged: "Some saved work is damaged and cannot be shown. It has been left as it is.",
      newer: "Some work was saved by a newer version of this book. Reload the page to see it.",
    },
    es: {
      refused: "Tu trabajo no se está guardando: el almacenamiento del navegador está lleno o bloqueado.",
      long: "Tu trabajo no se está guardando: una respuesta admite como mucho 100 000 caracteres.",
      damaged: "Parte del trabajo guardado está dañada y no se puede mostrar. Se conserva tal cual.",
      newer: "Una versión más reciente del libro guardó parte del trabajo. Recarga la página para verla.",
    },
  };
  const language = document.documentElement.lang.startsWith("es") ? "es" : "en";

  const script = document.currentScript;
  const prefix = `lecturelib ${new URL(script.dataset.root, script.src).pathname} `;
  const newKey = (id) => `${prefix}${crypto.getRandomValues(new Uint32Array(2)).join("-")} ${id}`;
  const idIn = (key) => key.slice(key.indexOf(" ", prefix.length) + 1);

  const drafts = new Map(); // from an id to the key that this page is writing
  const unsaved = new Map(); // what storage would not take, so that this page at least remembers it

  const isText = (value) => typeof value === "string" && value.length <= MOST_CHARACTERS;

  /** The fields of a sound version, or null. An answer of null is the exercise's starter. */
  function checked(version) {
    const { time, answer, result, message, language } = version ?? {};
    const isSound =
      isText(time) &&
      /^\d{4}-/.test(time) &&
      Date.parse(time) >= 0 &&
      (answer === null || isText(answer)) &&
      (result === undefined || RESULTS.includes(result)) &&
      [message, language].every((field) => field === undefined || isText(field));
    return isSound ? { time, answer, result, message, language } : null;
  }

  function parsed(text) {
    try {
      const record = JSON.parse(text);
      if (record.version > FORMAT) return { fault: "newer" };
      const version = record.version === FORMAT && checked(record);
      return version ? { version } : { fault: "damaged" };
    } catch {
      return { fault: "damaged" };
    }
  }

  /** The keys of this book in storage, or null if storage is forbidden. */
  function storedKeys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    } catch {
      return null;
    }
  }

  /** Each record of one exercise, or of all, as {key, id, text} with a version or a fault. */
  function records(id) {
    return [...new Set([...(storedKeys() ?? []), ...unsaved.keys()])]
      .filter((key) => id === undefined || idIn(key) === id)
      .map((key) => {
        if (unsaved.has(key)) return { key, id: idIn(key), version: unsaved.get(key).version };
        const text = localStorage.getItem(key);
        return { key, id: idIn(key), text, ...parsed(text) };
      });
  }

  /** The versions of an exercise, the newest first. */
  const versions = (id) =>
    records(id)
      .flatMap((record) => record.version ?? [])
      .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));

  const put = (key, version) =>
    localStorage.setItem(key, JSON.stringify({ version: FORMAT, ...version }));

  /** Saves {answer, result, message} as the newest version, in the place of this page's draft. */
  function save(id, work) {
    // Later than every other version, even one from a device whose clock is ahead.
    const after = Date.parse(versions(id)[0]?.time) + 1 || 0;
    const time = new Date(Math.max(Date.now(), after)).toISOString();
    const version = { time, ...work, language: work.message && language };
    const draft = records(id).find(({ key }) => key === drafts.get(id))?.version;
    if (draft?.result === "correct" && draft.answer !== work.answer) keep(id);
    if (!drafts.has(id)) drafts.set(id, newKey(id));
    const key = drafts.get(id);
    unsaved.set(key, { version, fault: checked(version) ? "refused" : "long" });
    for (const [waiting, { version, fault }] of unsaved) {
      try {
        if (fault === "long") continue;
        put(waiting, version);
        unsaved.delete(waiting);
      } catch {
        // It waits for the next save, and meanwhile trouble() reports it.
      }
    }
  }

  /** Lets this page's draft stand, so that the next save begins another version. */
  const keep = (id) => void drafts.delete(id);

  /** Adds pairs of an id and a version: all of them, or none if storage refuses one. */
  function add(pairs) {
    const written = [];
    try {
      for (const [id, version] of pairs) {
        const key = newKey(id);
        put(key, version);
        written.push(key);
      }
      return true;
    } catch {
      written.forEach((key) => localStorage.removeItem(key));
      return false;
    }
  }

  const erase = () => storedKeys()?.forEach((key) => localStorage.removeItem(key));

  /** What the reader must be told about the work of one exercise, or of all; "" if nothing. */
  function trouble(id) {
    const faults = records(id).map(({ key, fault }) =>
      unsaved.has(key) ? drafts.get(idIn(key)) === key && unsaved.get(key).fault : fault,
    );
    if (!storedKeys()) faults.unshift("refused");
    return [...new Set(faults.filter(Boolean))].map((fault) => WORDS[language][fault]).join(" ");
  }

  /** Calls back when another page may have saved: with true on coming Back to this one. */
  function watch(callback) {
    addEventListener("storage", ({ key }) => (key ?? prefix).startsWith(prefix) && callback(false));
    addEventListener("pageshow", ({ persisted }) => persisted && callback(true));
  }

  /** Makes an element. Children that are strings stay text. */
  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  return { FORMAT, language, add, checked, element, erase, keep, records, save, trouble, versions, watch };
})();

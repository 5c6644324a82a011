// All of a reader's work as one file, and back. docs/in-page-python.md describes the format.
window.workFile = (() => {
  "use strict";

  const NAME = "lecturelib-work";
  const MOST_BYTES = 20e6;

  function text() {
    const records = savedWork.records();
    const ids = [...new Set(records.filter(({ version }) => version).map(({ id }) => id))].sort();
    const work = Object.fromEntries(ids.map((id) => [id, savedWork.versions(id)]));
    const unread = records.filter(({ fault }) => fault).map(({ id, text }) => ({ id, text }));
    return JSON.stringify({ format: NAME, version: savedWork.FORMAT, work, unread }, null, 1);
  }

  const isObject = (value) => value instanceof Object && !Array.isArray(value);

  /** The file's pairs of an id and a version, or the fault for which the whole file is refused. */
  async function contents(file) {
    if (file.size > MOST_BYTES) return { fault: "large" };
    const data = await new Response(file).json().catch(() => null);
    if (!data) return { fault: "damaged" };
    if (data.format !== NAME) return { fault: "foreign" };
    if (data.version > savedWork.FORMAT) return { fault: "newer" };
    if (data.version !== savedWork.FORMAT || !isObject(data.work)) return { fault: "damaged" };
    const pairs = Object.entries(data.work).flatMap(([id, versions]) =>
      Array.isArray(versions) ? versions.map((one) => [id, savedWork.checked(one)]) : [[id, null]],
    );
    return pairs.every(([, version]) => version) ? { pairs } : { fault: "damaged" };
  }

  /** Adds the file's versions to those here. Resolves to {fault}, or to counts of exercises. */
  async function merge(file) {
    const { fault, pairs } = await contents(file);
    if (fault) return { fault };
    const here = savedWork.records().flatMap(({ id, version }) => (version ? [[id, version]] : []));
    const known = new Set(here.map((pair) => JSON.stringify(pair)));
    const fresh = pairs.filter((pair) => known.size < known.add(JSON.stringify(pair)).size);
    if (!savedWork.add(fresh)) return { fault: "refused" };

    const [ours, theirs] = [newestTimes(here), newestTimes(fresh)];
    const counts = { added: 0, updated: 0, kept: 0 };
    for (const [id, time] of theirs) {
      counts[!ours.has(id) ? "added" : time > ours.get(id) ? "updated" : "kept"] += 1;
    }
    return { counts };
  }

  function newestTimes(pairs) {
    const times = new Map();
    for (const [id, { time }] of pairs) times.set(id, Math.max(times.get(id) ?? 0, Date.parse(time)));
    return times;
  }

  return { merge, text };
})();

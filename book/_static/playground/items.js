// Points, clouds and seeds, which the tools treat alike, as items {id, x, y, label, spread}.
import { MOST } from "./link.js";
import { phrase, words } from "./offer.js";
import { change, scene, state } from "./store.js";

const rounded = (value) => Math.round(value * 1000) / 1000;
const asPoint = ([x, y, label], id) => ({ id, x, y, label });
const asCloud = ([x, y, spread, label], id) => ({ id, x, y, spread, label });
const addedRows = () => Object.keys(state.edits).map(Number).filter((row) => row < 0);

export const seedRows = () => state.seeds ?? scene.law.seeds;
const cloudRows = () => (state.law === "valley" ? [] : (state.clouds ?? scene.law.clouds));

export const isDrawn = () => Object.keys(state.edits).every((row) => row >= state.n);

function points() {
  const drawn = scene.law.points;
  const rows = [...Array(drawn.length / 3).keys(), ...addedRows()];
  return rows
    .filter((row) => state.edits[row] !== null)
    .map((row) => asPoint(state.edits[row] ?? drawn.subarray(3 * row, 3 * row + 3), row));
}

export function items(kind = scene.target) {
  if (!scene.law) return [];
  if (kind === "points") return points();
  return kind === "seeds" ? seedRows().map(asPoint) : cloudRows().map(asCloud);
}

export const chosenCloud = () => items("clouds")[scene.cloud] ?? items("clouds").at(-1);

/** A change that is not allowed. Its message is for the reader. */
export class Refusal extends Error {}

/** Puts `item` in the place of the one with this id; null erases that one. */
export function put(id, item, gesture) {
  const kind = scene.target;
  const size = kind === "clouds" ? [item?.spread] : [];
  const row = item && [item.x, item.y, ...size, item.label].map(rounded);
  if (kind === "points") {
    const edits = { ...state.edits, [id]: row };
    if (!row && id < 0) delete edits[id];
    return change({ edits }, gesture);
  }
  const rows = (kind === "seeds" ? seedRows() : cloudRows()).toSpliced(id, 1, ...(row ? [row] : []));
  if (kind === "clouds" && new Set(rows.map((cloud) => cloud[3])).size < 2) {
    throw new Refusal(words.lastCloud);
  }
  change({ [kind]: rows }, gesture);
}

/** Returns the new item. */
export function add({ x, y }, label, gesture) {
  const isPoint = scene.target === "points";
  const count = isPoint ? addedRows().length : items().length;
  if (count >= MOST[scene.target]) throw new Refusal(phrase("tooMany", { most: count }));
  const id = isPoint ? Math.min(0, ...addedRows()) - 1 : count;
  const item = { id, x, y, label, spread: chosenCloud()?.spread };
  put(id, item, gesture);
  return item;
}

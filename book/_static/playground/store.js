// The state, which is all that a link holds, and the scene, which is all the rest.
import { defaults } from "./link.js";

const MOST_UNDO = 100;

export const state = defaults();

export const scene = {
  law: null, // what Python's `describe` last said
  news: {}, // what `measure` has said so far; until `isFresh`, the numbers are an earlier job's
  isFresh: false,
  wait: "", // three messages for the picture, the most urgent first: what Python is busy with,
  refusal: "", // why the last action was not allowed,
  notice: "", // and why there are no regions
  canStop: false,
  isPlaying: false,
  isDragging: false,
  target: "points",
  tool: "move",
  cloud: 0, // the one that has the handle
  cursor: null, // {x, y}: the keyboard's
  hovered: null, // the id of the item in reach
  probe: null, // {x, y}: the place pointed at
  votes: null, // what `inspect` said of it
  curve: null, // the one being drawn, or not yet pinned
};

const listeners = [];
const views = [];
const past = [];
let lastGesture = null;
let isRenderDue = false;

/** `listener(patch)` is called after each change of the state. */
export const onChange = (listener) => listeners.push(listener);

/** `view()` is called in the next display frame after anything has changed. */
export const onRender = (view) => views.push(view);

export function show(patch) {
  Object.assign(scene, patch);
  if (isRenderDue) return;
  isRenderDue = true;
  requestAnimationFrame(() => {
    isRenderDue = false;
    views.forEach((view) => view());
  });
}

/** Changes the state, and leaves no step for Undo. Values are replaced, never altered in place. */
export function set(patch) {
  Object.assign(state, patch);
  listeners.forEach((listener) => listener(patch));
  show();
}

/** A change that can be undone. Those of one `gesture`, such as a drag, are undone together. */
export function change(patch, gesture = {}) {
  if (gesture !== lastGesture) past.push({ ...state });
  if (past.length > MOST_UNDO) past.shift();
  lastGesture = gesture;
  const isAnotherLaw = ["law", "clouds", "noise"].some((name) => name in patch);
  set({ ...(isAnotherLaw && { curves: [] }), ...patch });
}

export const canUndo = () => past.length > 0;

/** The editor has an undo of its own, and a solved challenge stays solved. */
export function undo() {
  lastGesture = null;
  scene.isPlaying = false;
  if (canUndo()) set({ ...past.pop(), code: state.code, solved: state.solved });
}

/** Only the risk in full can settle it. */
export const isChallengeMet = () =>
  state.challenge && scene.isFresh && scene.news.risk !== undefined && scene.news.goals?.every(Boolean);

export const lawKey = () => JSON.stringify([state.law, state.clouds, state.noise]);

// What a mouse, a finger and the keyboard do on the picture.
import { work } from "./engine.js";
import { Refusal, add, chosenCloud, items, put } from "./items.js";
import { announce, clamp, fixed, numbers, phrase, words } from "./offer.js";
import { canvas, handleOf, inWindow, pixelsPerUnit, placeOf } from "./picture.js";
import { scene, show, undo } from "./store.js";

const REACH = { mouse: 11, pen: 14, touch: 22, keyboard: 11 }; // in pixels
const SLACK = 3; // pixels that a press may wander before it is a drag
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

let held = null; // {item, from, isHandle, hasMoved}: what is being dragged, and the gesture for Undo
let pointer = null; // the id of the one that is down; other fingers are ignored

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) * pixelsPerUnit();

function nearest(place, device) {
  const reach = (REACH[device] ?? REACH.mouse) + (scene.target === "points" ? 0 : 4);
  const close = items().filter((item) => gap(item, place) <= reach);
  return close.sort((a, b) => gap(a, place) - gap(b, place))[0];
}

function isOnHandle(place, device) {
  const cloud = scene.target === "clouds" && scene.tool === "move" && chosenCloud();
  if (!cloud || device === "keyboard") return false;
  return gap(handleOf(cloud), place) <= Math.min(REACH[device] ?? REACH.mouse, gap(cloud, place));
}

export function resize(cloud, spread, gesture) {
  const { least, most } = numbers.spread;
  put(cloud.id, { ...cloud, spread: clamp(spread, least, most) }, gesture);
}

function probe(place) {
  show({ probe: place, ...(!place && { votes: null }) });
  work();
}

function choose(item) {
  show({ hovered: item?.id ?? null, ...(item && scene.target === "clouds" && { cloud: item.id }) });
}

/** Uses the tool at a place. Returns whether there was anything to use it on. */
function press(place, device) {
  const gesture = { from: place };
  const isHandle = isOnHandle(place, device);
  const isAdding = scene.tool.startsWith("add");
  const found = isHandle ? chosenCloud() : nearest(place, device);
  const item = isAdding ? add(place, Number(scene.tool.at(-1)), gesture) : found;
  if (!item) return false;
  choose(scene.tool === "erase" ? null : item);
  if (scene.tool === "erase") put(item.id, null);
  else if (scene.tool === "relabel") put(item.id, { ...item, label: 1 - item.label });
  else if (!isAdding || device !== "keyboard") held = Object.assign(gesture, { item, isHandle });
  return true;
}

function drag(place) {
  const { item, from, isHandle } = held;
  if (isHandle) return resize(item, Math.hypot(place.x - item.x, place.y - item.y), held);
  const moved = inWindow({ x: item.x + place.x - from.x, y: item.y + place.y - from.y });
  put(item.id, { ...item, ...moved }, held);
}

const POINTER = {
  pointerdown(event) {
    if (event.button || pointer !== null) return;
    pointer = event.pointerId;
    canvas.setPointerCapture(pointer);
    held = null;
    show({ cursor: null, refusal: "" });
    probe(press(placeOf(event), event.pointerType) ? null : placeOf(event));
  },
  pointermove(event) {
    if (pointer !== null && pointer !== event.pointerId) return;
    const place = placeOf(event);
    if (held && pointer !== null) {
      held.hasMoved ||= gap(place, held.from) > SLACK;
      scene.isDragging = held.hasMoved;
      if (held.hasMoved) drag(place);
      return;
    }
    const item = nearest(place, event.pointerType);
    const canGrab = scene.tool === "move" && item;
    canvas.style.cursor = isOnHandle(place, event.pointerType) ? "ew-resize" : canGrab ? "grab" : "";
    show({ hovered: item?.id ?? null });
    probe(place);
  },
  lostpointercapture(event) {
    // In a crowd a finger always lands on a point, so a tap there asks who votes.
    if (held && !held.hasMoved && scene.tool === "move") probe(placeOf(event));
    if (event.pointerType === "touch") choose(null);
    held = pointer = null;
    scene.isDragging = false;
    work();
  },
  pointerleave(event) {
    if (event.pointerType === "touch") return;
    choose(null);
    probe(null);
  },
};

function moveCursor(place) {
  show({ cursor: place });
  if (held) return drag(place);
  choose(nearest(place, "keyboard"));
  probe(place);
}

/** To the next item from the left, or the one before. */
function jump(direction) {
  const isInView = (item) => gap(item, inWindow(item)) === 0;
  const all = items().filter(isInView).sort((a, b) => a.x - b.x);
  if (held || !all.length) return;
  const here = all.findIndex(({ id }) => id === scene.hovered);
  const index = here < 0 ? 0 : (here + direction + all.length) % all.length;
  const { x, y, label } = all[index];
  show({ cursor: { x, y } });
  choose(all[index]);
  probe(null);
  announce(phrase("item", { index: index + 1, count: all.length, label, x: fixed(x, 2), y: fixed(y, 2) }));
}

function useTool() {
  if (held) {
    held = null;
    return announce(words.dropped);
  }
  probe(null);
  if (!press(scene.cursor, "keyboard")) throw new Refusal(words.nothingHere);
  if (held) announce(words.picked);
}

function erase() {
  const item = held?.item ?? nearest(scene.cursor, "keyboard");
  if (!item) throw new Refusal(words.nothingHere);
  put(item.id, null);
  held = null;
  choose(null);
}

function scale(factor) {
  if (scene.target !== "clouds") return;
  resize(chosenCloud(), chosenCloud().spread * factor);
  if (held) held.item.spread = chosenCloud().spread;
  announce(`${numbers.spread.label}: ${chosenCloud().spread}`);
}

const KEYS = {
  n: () => jump(1),
  p: () => jump(-1),
  enter: useTool,
  " ": useTool,
  escape: () => held && useTool(),
  delete: erase,
  backspace: erase,
  "+": () => scale(1.1),
  "=": () => scale(1.1),
  "-": () => scale(1 / 1.1),
};

function keydown(event) {
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (isCommand && key === "z") {
    held = null;
    return undo();
  }
  if (isCommand || !(key in KEYS || event.key in ARROWS)) return;
  event.preventDefault();
  event.stopPropagation(); // the theme turns the page at an arrow
  const [left, bottom, span] = scene.law.window;
  show({ cursor: scene.cursor ?? { x: left + span / 2, y: bottom + span / 2 }, refusal: "" });
  if (key in KEYS) return KEYS[key]();
  const [across, up] = ARROWS[event.key].map((sign) => (sign * span) / (event.shiftKey ? 300 : 40));
  moveCursor(inWindow({ x: scene.cursor.x + across, y: scene.cursor.y + up }));
}

function blur() {
  if (pointer !== null) return;
  held = null;
  show({ cursor: null, hovered: null, refusal: "" });
  probe(null);
}

export function listenToPicture() {
  for (const [type, handle] of Object.entries({ ...POINTER, keydown, blur })) {
    canvas.addEventListener(type, (event) => {
      try {
        if (scene.law) handle(event);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        show({ refusal: error.message });
      }
    });
  }
}

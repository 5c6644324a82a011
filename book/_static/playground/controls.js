// The menus, sliders and buttons: each changes the state, and is drawn from it.
import { autoplay, start, work } from "./engine.js";
import { resize } from "./gestures.js";
import { chosenCloud, isDrawn, items } from "./items.js";
import { clamp, find, named, numbers, onPress, phrase, root, rules, words, write } from "./offer.js";
import { canUndo, change, onChange, scene, set, show, state, undo } from "./store.js";

const rows = [...root.querySelectorAll(".pg-number")];
const ALWAYS = ["noise", "n"];

/** A slider's place, from 0 to 1, to its value; and back. */
function valueAt({ least, most, scale }, part) {
  if (scale === "linear") return Number((least + part * (most - least)).toFixed(3));
  const value = Number((least * (most / least) ** part).toPrecision(2));
  return scale === "count" ? Math.round(value) : value;
}

function partOf({ least, most, scale }, value) {
  if (scale === "linear") return (value - least) / (most - least);
  return Math.log(value / least) / Math.log(most / least);
}

const valueOf = (name) => (name === "spread" ? chosenCloud()?.spread : state[name]);

function connectNumber(row) {
  const name = row.dataset.number;
  const number = numbers[name];
  const [slider, box] = row.querySelectorAll("input");
  let gesture = {};
  const take = (value) => {
    if (value === valueOf(name)) return;
    if (name === "spread") resize(chosenCloud(), value, gesture);
    else change({ [name]: value }, gesture);
    start();
  };
  slider.addEventListener("input", () => take(valueAt(number, slider.value / slider.max)));
  // Neighbouring places may round to one value, and an arrow must reach the next value.
  slider.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const values = Array.from({ length: Number(slider.max) + 1 }, (_, at) => valueAt(number, at / slider.max));
    const isBeyond = (value) => step * (value - valueOf(name)) > 0;
    take((step > 0 ? values.find(isBeyond) : values.findLast(isBeyond)) ?? valueOf(name));
  });
  box.addEventListener("input", () => box.value && box.validity.valid && take(box.valueAsNumber));
  box.addEventListener("change", () => {
    const typed = box.value ? box.valueAsNumber : valueOf(name);
    const value = clamp(number.scale === "count" ? Math.round(typed) : typed, number.least, number.most);
    box.value = value;
    take(value);
    if (value !== typed) show({ refusal: phrase("range", { name: number.label, ...number }) });
  });
  row.addEventListener("change", () => (gesture = {}));
}

function renderNumber(row) {
  const name = row.dataset.number;
  const value = valueOf(name);
  const isUsed = name === "spread" ? scene.target === "clouds" : [...ALWAYS, ...rules[state.rule].settings].includes(name);
  row.hidden = !isUsed || value === undefined;
  if (row.hidden) return;
  const [slider, box] = row.querySelectorAll("input");
  if (valueAt(numbers[name], slider.value / slider.max) !== value) {
    slider.value = partOf(numbers[name], value) * slider.max;
  }
  if (slider.ariaValueText === String(value)) return; // and the reader may be typing another
  slider.ariaValueText = value;
  if (box.valueAsNumber !== value) box.value = value;
}

const hasEnded = ({ steps, isOver }) => isOver || steps >= numbers.steps.most;

function renderTraining() {
  const { training, labels } = scene.news;
  find(".pg-training").hidden = !training;
  find(".pg-picture").dataset.steps = training ? phrase("steps", training) : "";
  if (!training) return;
  write(named("play"), scene.isPlaying ? words.pause : words.play);
  named("step").ariaDisabled = hasEnded(training);
  const count = training.isOver && labels?.filter((label) => label < 0).length;
  const status = phrase(training.isOver ? "over" : hasEnded(training) ? "capped" : "steps", training);
  write(find(".pg-training span"), count ? `${status}; ${phrase("unreached", { count })}` : status);
}

const canEdit = (kind) =>
  ({ points: true, clouds: state.law !== "valley", seeds: rules[state.rule].needs_seeds })[kind];

export function aimAt(target, tool = scene.tool) {
  show({ target, tool, hovered: null, probe: null, votes: null, refusal: "" });
}

export function renderControls() {
  for (const name of ["law", "rule", "view"]) named(name).value = state[name];
  named("target").value = scene.target;
  for (const option of named("target").options) option.disabled = !canEdit(option.value);
  find(`[name=tool][value=${scene.tool}]`).checked = true;
  named("editClouds").hidden = !canEdit("clouds");
  named("editClouds").ariaPressed = scene.target === "clouds";
  named("undo").ariaDisabled = !canUndo();
  rows.forEach(renderNumber);
  renderTraining();
  find(".pg-law-note").hidden = !state.clouds;
  find(".pg-sample-note").hidden = isDrawn();
  if (!isDrawn()) {
    write(find(".pg-sample-note span"), phrase("sampleEdited", { count: items("points").length || state.n }));
  }
}

const MENUS = {
  law(law) {
    change({ law, clouds: null, seeds: null, edits: {} });
    if (law === "custom") aimAt("clouds");
  },
  rule(rule) {
    change({ rule, steps: 0 });
    autoplay();
  },
  view: (view) => set({ view }),
  target: (target) => aimAt(target),
};

const BUTTONS = {
  undo,
  editClouds: () => aimAt(scene.target === "clouds" ? "points" : "clouds", "move"),
  resample: () => change({ sample: (state.sample % numbers.sample.most) + 1, edits: {} }),
  restoreLaw: () => change({ clouds: null }),
  restoreSample: () => change({ edits: {} }),
  play() {
    if (!scene.isPlaying && hasEnded(scene.news.training)) set({ steps: 0 });
    show({ isPlaying: !scene.isPlaying });
    work();
  },
  step() {
    show({ isPlaying: false });
    if (!hasEnded(scene.news.training)) set({ steps: Math.min(state.steps + 1, numbers.steps.most) });
  },
  rewind() {
    show({ isPlaying: false });
    change({ steps: 0 });
  },
};

export function connectControls() {
  let rule = null;
  const keepTargetValid = () => {
    if (state.rule !== rule && canEdit("seeds")) aimAt("seeds");
    else if (!canEdit(scene.target)) aimAt("points");
    rule = state.rule;
  };
  onChange(keepTargetValid);
  onChange(() => show({ refusal: "" }));
  rows.forEach(connectNumber);
  // Whatever is touched first starts Python. That never runs a link's code: see code.js.
  for (const [name, choose] of Object.entries(MENUS)) {
    named(name).addEventListener("change", ({ target }) => (choose(target.value), start()));
  }
  for (const [name, act] of Object.entries(BUTTONS)) onPress(name, () => (act(), start()));
  find(".pg-tools").addEventListener("change", ({ target }) => (aimAt(scene.target, target.value), start()));
}

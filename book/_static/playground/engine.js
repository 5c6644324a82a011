// Keeps Python at work on the newest state, one short call at a time. Nothing waits in a queue:
// after each call the next is chosen afresh, so work on an older state is simply never resumed.
import { PythonFailure, callPython } from "../python/python.js";
import { codeToRun, hasError, hold, isBookCode, print, showError } from "./code.js";
import { isDrawn, items, seedRows } from "./items.js";
import { clamp, find, named, numbers, onPress, root, rules, words, write } from "./offer.js";
import { lawKey, onChange, scene, set, show, state } from "./store.js";

const REST_MS = 90; // without a change, before the sharp picture is begun
const HELD_REST_MS = 300; // the same in a drag, whose next move would have to wait for that work
const TICK_MS = 60; // between two pictures of a rule in training
const SLOW_MS = 1500; // before a call can be stopped

let isStarted = false;
let isWorking = false;
let changedAt = 0;
let alarm;
let stopper = null; // of the call in flight, once it is slow
let serial = 0;
let run = 0; // presses of Run, each of which fits the rule afresh
let described = null;
let current = null; // {key, job, news, isOver}

const drawKey = () => JSON.stringify([lawKey(), state.n, state.sample]);
const settings = () => Object.fromEntries(rules[state.rule].settings.map((name) => [name, state[name]]));
const ruleKey = () => JSON.stringify([state.rule, codeToRun(), settings(), state.seeds, state.steps]);
const jobKey = (drawn) => JSON.stringify([drawn, run, ruleKey(), state.edits, state.challenge]);
const isCurrent = () => current?.key === jobKey(drawKey());

function lawAndSample() {
  const { law, clouds, noise, n, sample } = state;
  return { law, clouds, noise, n, sample };
}

function newJob() {
  return {
    ...lawAndSample(),
    serial: ++serial,
    run,
    rule: state.rule,
    code: codeToRun(),
    isBookCode: isBookCode(),
    settings: settings(),
    steps: state.steps,
    seeds: rules[state.rule].needs_seeds ? seedRows() : null,
    points: Float64Array.from(items("points").flatMap(({ x, y, label }) => [x, y, label])),
    isDrawn: isDrawn(),
    challenge: state.challenge,
  };
}

async function call(name, ...values) {
  const runsCode = name !== "describe";
  const controller = new AbortController();
  let slow;
  const onStatus = ({ stage, text, fraction }) => {
    if (stage === "running") {
      if (scene.wait) show({ wait: "" });
      if (!runsCode) return;
      slow = setTimeout(() => {
        stopper = controller;
        show({ wait: words.slow, canStop: true });
      }, SLOW_MS);
    } else if (scene.law) show({ wait: text });
    else {
      write(find(".pg-gate span"), text);
      if (fraction === undefined) find("progress").removeAttribute("value");
      else find("progress").value = fraction;
    }
  };
  try {
    const seconds = runsCode ? 10 : 120; // the first call also imports our modules
    const options = { seconds, signal: controller.signal, onStatus, onPrint: print };
    return await callPython(`playground.page.${name}`, values, options);
  } finally {
    clearTimeout(slow);
    if (stopper) show({ wait: "", canStop: false });
    stopper = null;
  }
}

/** Runs the reader's code. If that fails, says so and returns null. */
async function attempt(name, job, ...values) {
  const news = await call(name, job, ...values).catch((failure) => {
    if (!(failure instanceof PythonFailure)) throw failure;
    hold(job.rule, job.code);
    return { error: failure.message };
  });
  if (!news.error) return news;
  const isStillShown = job.rule === state.rule && [job.code, null].includes(codeToRun());
  if (isStillShown) {
    showError(news.error, news.line);
    current = { key: current.key, isOver: true, news: {} };
    show({ news: {}, votes: null, notice: words.failed, isPlaying: false });
  }
  if (name === "trace") show({ curve: null });
  return null;
}

/** Why a job cannot run, as a key of `words`. */
function obstacle({ code, points, seeds }) {
  if (code === null) return hasError() ? "failed" : "held";
  if (!points.length) return "noPoints";
  return seeds?.length === 0 ? "noSeeds" : null;
}

/** The law, if it has changed, and then the first slice of the new job. */
async function begin() {
  if (described !== drawKey()) {
    const key = drawKey();
    show({ law: await call("describe", lawAndSample()) });
    described = key;
    root.dataset.state = "live";
  }
  const job = newJob();
  const lacks = obstacle(job);
  current = { key: jobKey(described), job: lacks ? null : job, news: {}, isOver: Boolean(lacks) };
  if (lacks) return show({ news: {}, votes: null, notice: words[lacks], isPlaying: false });
  print(null);
  await measure();
}

async function measure() {
  const mine = current;
  const news = await attempt("measure", mine.job);
  if (!news || !Object.keys(news).length) return;
  Object.assign(mine.news, news);
  mine.isOver = "risk" in news;
  if (news.regions) showError();
  if (news.training === false) scene.isPlaying = false;
  const outdated = "roughRisk" in news && { risk: undefined };
  show({ news: { ...scene.news, ...outdated, ...news }, notice: "" });
  if ("roughRisk" in mine.news) show({ isFresh: mine === current && isCurrent() });
}

async function inspect() {
  const { probe } = scene;
  current.probe = probe;
  const votes = await attempt("inspect", current.job, [probe.x, probe.y]);
  if (votes && scene.probe) show({ votes: { ...votes, ...probe } });
}

async function trace() {
  const { curve } = scene;
  curve.job ??= { ...current.job, serial: ++serial };
  const news = await attempt("trace", curve.job);
  if (!news?.risks && !news?.done) return;
  Object.assign(curve, { risks: news.risks ?? curve.risks, isDone: news.done });
  show();
}

/** Training speeds up, from one step a picture, since the first steps change the most. */
function playOn() {
  const { steps, isOver } = current.news.training;
  const { most } = numbers.steps;
  const isEnd = isOver || steps >= most;
  show({ isPlaying: !isEnd });
  // A run that has ended will run to its end again when the sample changes.
  set({ steps: isEnd ? most : Math.min(steps + clamp(Math.floor(steps / 15), 1, 20), most) });
}

function after(milliseconds, task) {
  const left = changedAt + milliseconds - performance.now();
  if (left <= 0) return task;
  alarm = setTimeout(work, left);
  return null;
}

function nextTask() {
  if (!isCurrent()) return begin;
  const { job, news, isOver, probe } = current;
  if (!job) return null;
  if (!news.regions) return measure;
  if (scene.probe && scene.probe !== probe) return inspect;
  if (scene.isPlaying) return "roughRisk" in news ? after(TICK_MS, playOn) : measure;
  if (!isOver) return after(scene.isDragging ? HELD_REST_MS : REST_MS, measure);
  return scene.curve && !scene.curve.isDone ? trace : null;
}

export async function work() {
  if (!isStarted || isWorking) return;
  isWorking = true;
  clearTimeout(alarm);
  try {
    for (let task; (task = nextTask()); ) await task();
  } catch (failure) {
    if (!(failure instanceof PythonFailure)) throw failure;
    isStarted = false;
    root.dataset.state = "idle";
    write(find(".pg-gate span"), failure.message);
    show({ law: null, news: {}, votes: null, wait: "" });
    described = current = null;
  } finally {
    isWorking = false;
  }
}

/** Sets training going, unless it has been set to a step or the reader prefers stillness. */
export function autoplay() {
  show({ isPlaying: !state.steps && !matchMedia("(prefers-reduced-motion: reduce)").matches });
}

export function start() {
  if (!isStarted) {
    isStarted = true;
    root.dataset.state = "starting";
    autoplay();
  }
  work();
}

/** After Run. Earlier code that hangs is not waited for. */
export function rerun() {
  run += 1;
  if (current?.job?.code !== codeToRun()) stopper?.abort();
  dropStale();
  autoplay();
  start();
}

export function beginCurve(label) {
  start();
  if (codeToRun() === null) return;
  show({ curve: { ...label, risks: [], law: lawKey(), key: ruleKey() }, isPlaying: false });
  work();
}

function dropStale() {
  const { curve } = scene;
  if (curve && (curve.law !== lawKey() || (!curve.isDone && curve.key !== ruleKey()))) show({ curve: null });
  if (isCurrent()) return;
  changedAt = performance.now();
  show({ isFresh: false });
}

export function connectEngine() {
  onPress("start", start);
  onPress("stop", () => {
    stopper?.abort();
    named("run").focus({ preventScroll: true });
  });
  onChange(() => {
    dropStale();
    // Later, so that changes made together are seen together.
    queueMicrotask(work);
  });
}

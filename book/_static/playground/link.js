// Version 1 of a link, to and from the state. docs/playground.md describes it.
import { challenges, laws, numbers, phrase, rules, sizes } from "./offer.js";

const VERSION = 1;
export const MOST_CHARACTERS = 100_000;
export const MOST = { clouds: 40, seeds: 20, points: 500, curves: 3 }; // points: those added
const FARTHEST = 100;

const NUMBERS = ["noise", "n", "sample", "k", "h", "units", "rate", "steps"];
const CHOICES = { law: laws, rule: rules, view: { rule: 0, eta: 0 }, challenge: challenges };

export const defaults = () => ({
  law: "moons",
  rule: "knn",
  ...Object.fromEntries(NUMBERS.map((name) => [name, numbers[name].default])),
  view: "rule",
  challenge: null,
  solved: [],
  clouds: null, // [x₁, x₂, spread, class] each, in place of the law's own
  seeds: null, // [x₁, x₂, class] each, likewise
  edits: {}, // from a point's row to [x₁, x₂, class], or to null if erased; added ones count from −1 down
  code: {}, // from a rule to the reader's version of it
  curves: [], // the pinned ones: {rule, detail, risks}
});

/** Its message is for the reader. */
export class BadLink extends Error {}

const damaged = (name) =>
  new BadLink(phrase("damaged", { cause: phrase("badField", { name: name.slice(0, 30) }) }));

function fits(name, value) {
  const { least, most, scale } = numbers[name];
  return isNumber(value, least, most) && (scale !== "count" || Number.isInteger(value));
}

const isNumber = (value, least, most) => typeof value === "number" && value >= least && value <= most;
const isList = (list, most, test) => Array.isArray(list) && list.length <= most && list.every(test);
const isTable = (table, test) => table?.constructor === Object && Object.entries(table).every(test);
const isItem = (item, length) =>
  isList(item, length, (value) => isNumber(value, -FARTHEST, FARTHEST)) &&
  item.length === length &&
  [0, 1].includes(item.at(-1));
const isCurve = (curve) =>
  typeof curve?.rule === "string" &&
  Object.hasOwn(rules, curve.rule) &&
  typeof curve.detail === "string" &&
  curve.detail.length <= 100 &&
  isList(curve.risks, sizes.length, (risk) => isNumber(risk, 0, 1));

/** What is too bulky to spell out, each with the test that it must pass. */
const WORK = {
  clouds: (clouds) =>
    isList(clouds, MOST.clouds, (cloud) => isItem(cloud, 4) && fits("spread", cloud[2])) &&
    new Set(clouds.map((cloud) => cloud[3])).size === 2,
  seeds: (seeds) => isList(seeds, MOST.seeds, (seed) => isItem(seed, 3)),
  edits: (edits) =>
    isTable(edits, ([row, point]) => /^-?\d{1,9}$/.test(row) && (point === null || isItem(point, 3))) &&
    Object.keys(edits).filter((row) => row < 0).length <= MOST.points,
  code: (code) => isTable(code, ([rule, text]) => Object.hasOwn(rules, rule) && typeof text === "string"),
  curves: (curves) => isList(curves, MOST.curves, isCurve),
};

/** FNV-1a, which tells that a character was lost or changed. */
function checksum(text) {
  const step = (hash, character) => Math.imul(hash ^ character.charCodeAt(0), 16777619) >>> 0;
  return [...text].reduce(step, 2166136261).toString(36);
}

function pack(work) {
  const bytes = new TextEncoder().encode(JSON.stringify(work));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${text}.${checksum(text)}`;
}

function unpack(packed) {
  const [text, sum] = packed.split(".");
  let work;
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    work = JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))));
  } catch {
    throw damaged("work");
  }
  const isSound = isTable(work, ([name, value]) => Object.hasOwn(WORK, name) && WORK[name](value));
  if (!isSound || sum !== checksum(text)) throw damaged("work");
  return work;
}

function readField(name, text) {
  if (name === "work") return unpack(text);
  if (NUMBERS.includes(name) && text.trim() && fits(name, Number(text))) return { [name]: Number(text) };
  if (Object.hasOwn(CHOICES, name) && Object.hasOwn(CHOICES[name], text)) return { [name]: text };
  const solved = text.split(".");
  if (name === "solved" && solved.every((id) => Object.hasOwn(challenges, id))) return { solved };
  throw damaged(name);
}

/** The state that a fragment, without its #, stands for. Throws a BadLink. */
export function decode(fragment) {
  if (fragment.length > MOST_CHARACTERS) {
    throw new BadLink(phrase("oversize", { length: fragment.length, most: MOST_CHARACTERS }));
  }
  const fields = new URLSearchParams(fragment);
  const version = /^\d{1,6}$/.test(fields.get("v")) ? Number(fields.get("v")) : 0;
  if (version > VERSION) throw new BadLink(phrase("newer", { version }));
  if (version < 1) throw damaged("v");
  fields.delete("v");
  const given = Object.assign({}, ...[...fields].map(([name, text]) => readField(name, text)));
  const isChallengeAlone = given.challenge && Object.keys(given).length === 1;
  return { ...defaults(), ...(isChallengeAlone && challenges[given.challenge].start), ...given };
}

export function encode(state) {
  const usual = defaults();
  const differs = (name) => JSON.stringify(state[name]) !== JSON.stringify(usual[name]);
  const fields = new URLSearchParams({ v: VERSION, law: state.law, rule: state.rule });
  for (const name of [...NUMBERS, "view", "challenge"].filter(differs)) fields.set(name, state[name]);
  if (differs("solved")) fields.set("solved", state.solved.join("."));
  const work = Object.keys(WORK).filter(differs).map((name) => [name, state[name]]);
  if (work.length) fields.set("work", pack(Object.fromEntries(work)));
  return fields.toString();
}

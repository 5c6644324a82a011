// The numbers under the picture, and the words on it and below it.
import { announce, clamp, find, fixed, named, phrase, root, words, write } from "./offer.js";
import { isChallengeMet, scene } from "./store.js";

const GAUGE_END = 0.5;
const HELP = { points: "helpPoints", clouds: "helpClouds", seeds: "helpSeeds", relabel: "helpRelabel", erase: "helpErase" };
let lastSpoken = {};

/** The class that the picture shows at a place, for those who cannot see it. */
function classAt(x, y) {
  const { regions } = scene.news;
  const [left, bottom, span] = scene.law.window;
  const side = Math.sqrt(regions?.length);
  const cell = (offset) => clamp(Math.floor((side * offset) / span), 0, side - 1);
  return regions?.[side * cell(y - bottom) + cell(x - left)] ?? "–";
}

function pointedAt({ x, y, eta, weights, estimate }) {
  const place = phrase("at", { x: fixed(x, 2), y: fixed(y, 2), eta: fixed(eta, 2), label: classAt(x, y) });
  if (!weights) return place;
  const count = weights.filter((weight) => weight > 0).length;
  const most = Number(Math.max(...weights).toPrecision(2));
  return `${place} ${phrase("votes", { count, most, estimate: fixed(estimate, 2) })}`;
}

function help() {
  if (scene.tool.startsWith("add")) return phrase("helpAdd", { label: scene.tool.at(-1) });
  return words[HELP[scene.tool] ?? HELP[scene.target]];
}

function renderNumbers() {
  const { trainingError, roughRisk, risk = roughRisk } = scene.news;
  const bayes = scene.law?.bayesRisk;
  const isExact = scene.news.risk !== undefined;
  const text = (value, digits = 3) => (Number.isFinite(value) ? fixed(value, digits) : "–");
  write(named("training-error"), text(trainingError));
  write(named("risk"), text(risk, isExact ? 3 : 2));
  write(named("bayes-risk"), text(bayes));
  write(named("excess"), text(risk - bayes, isExact ? 3 : 2));
  write(find(".pg-readout small"), risk >= 0 && bayes >= 0.001 ? `Lₙ / L* = ${fixed(risk / bayes, 2)}` : "");
  root.dataset.risk = risk === undefined ? "none" : !scene.isFresh ? "stale" : isExact ? "exact" : "rough";
  for (const [name, value] of Object.entries({ risk, bayes })) {
    find(".pg-gauge").style.setProperty(`--${name}`, `${100 * Math.min((value ?? 0) / GAUGE_END, 1)}%`);
  }
  const isSettled = root.dataset.risk === "exact";
  return isSettled ? phrase("summary", { error: text(trainingError), risk: text(risk), bayes: text(bayes) }) : "";
}

export function renderReadout() {
  const summary = renderNumbers();
  const pointed = scene.votes ? pointedAt(scene.votes) : "";
  write(find(".pg-hint"), pointed || help());

  const verdict = isChallengeMet() ? words.solved : scene.isFresh && scene.news.checking;
  const notice = scene.wait || scene.refusal || scene.notice || verdict || "";
  find(".pg-notice").hidden = !notice;
  find(".pg-notice").classList.toggle("pg-success", notice === words.solved);
  write(find(".pg-notice span"), notice);
  named("stop").hidden = !scene.canStop;

  const spoken = { summary, pointed: scene.cursor ? pointed : "", notice };
  const fresh = Object.keys(spoken).filter((key) => spoken[key] && spoken[key] !== lastSpoken[key]);
  if (fresh.length) announce(fresh.map((key) => spoken[key]).join(" "));
  lastSpoken = spoken;
}

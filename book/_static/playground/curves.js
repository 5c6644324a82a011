// The risk against n: the curve being drawn, and those that are pinned.
import { codeToRun, isBookCode } from "./code.js";
import { beginCurve } from "./engine.js";
import { MOST } from "./link.js";
import { colours, element, find, fixed, named, onPress, rules, sizes, words } from "./offer.js";
import { change, scene, show, state } from "./store.js";

const BOX = { left: 52, right: 392, top: 12, bottom: 208 };
const DASHES = ["2 3", "9 3 2 3", "12 4"]; // so that colour is not the only difference
const svg = find(".pg-curves svg");
let drawn = null;

function shape(tag, attributes, text = "") {
  const node = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

const nameOf = ({ rule, detail }) => [rules[rule].label, detail].filter(Boolean).join(", ");

function draw(curves, bayes) {
  const top = Math.floor(10 * Math.max(bayes, ...curves.flatMap(({ risks }) => risks)) + 1) / 10;
  const x = (n) => BOX.left + 8 + ((BOX.right - BOX.left - 16) * Math.log(n / sizes[0])) / Math.log(sizes.at(-1) / sizes[0]);
  const y = (risk) => BOX.bottom - ((BOX.bottom - BOX.top) * risk) / top;
  const text = (at, content, anchor = "middle") => shape("text", { ...at, "text-anchor": anchor }, content);
  const line = ({ risks, colour, dash }) => [
    shape("polyline", {
      points: risks.map((risk, index) => [x(sizes[index]), y(risk)]).join(" "),
      fill: "none",
      stroke: colour,
      "stroke-width": 2,
      "stroke-dasharray": dash,
    }),
    ...risks.map((risk, index) => shape("circle", { cx: x(sizes[index]), cy: y(risk), r: 3, fill: colour })),
  ];
  const ticks = Array.from({ length: Math.round(top * 10) + 1 }, (_, tenth) => tenth / 10);
  svg.replaceChildren(
    shape("path", { d: `M${BOX.left} ${BOX.top}V${BOX.bottom}H${BOX.right}`, fill: "none", stroke: "#666" }),
    ...ticks.map((risk) => text({ x: BOX.left - 6, y: y(risk) + 4 }, risk, "end")),
    ...sizes.map((n) => text({ x: x(n), y: BOX.bottom + 17 }, n)),
    text({ x: (BOX.left + BOX.right) / 2, y: BOX.bottom + 35 }, "n"),
    text({ transform: `translate(16 ${y(top / 2)}) rotate(-90)` }, words.meanRisk),
    shape("path", { d: `M${BOX.left} ${y(bayes)}H${BOX.right}`, stroke: colours.truth, "stroke-dasharray": "6 3", "stroke-width": 1.4 }),
    text({ x: BOX.right + 4, y: y(bayes) + 4 }, "L*", "start"),
    ...curves.flatMap(line),
  );
  const values = ({ risks }) => risks.map((risk, index) => `n = ${sizes[index]}: ${fixed(risk, 3)}`).join(", ");
  svg.ariaLabel = [words.curve, ...curves.map((curve) => `${nameOf(curve)}. ${values(curve)}`)].join(". ");
  const entry = (curve) => {
    const key = shape("svg", { viewBox: "0 0 26 6", "aria-hidden": true });
    key.append(shape("path", { d: "M0 3H26", stroke: curve.colour, "stroke-width": 2.5, "stroke-dasharray": curve.dash }));
    const item = element("li");
    item.append(key, nameOf(curve), curve.risks.length < sizes.length ? "…" : ` → ${fixed(curve.risks.at(-1), 3)}`);
    return item;
  };
  find(".pg-curves ul").replaceChildren(...curves.map(entry));
}

export function renderCurves() {
  const curves = state.curves.map((curve, index) => ({ ...curve, colour: colours.pins[index], dash: DASHES[index] }));
  if (scene.curve) {
    const { rule, detail, risks } = scene.curve;
    curves.push({ rule, detail, risks, colour: colours.estimate, dash: "none" });
  }
  find(".pg-curves").hidden = !curves.length || !scene.law;
  named("pin").hidden = !scene.curve?.isDone || state.curves.length >= MOST.curves;
  named("unpin").hidden = !state.curves.length;
  const key = JSON.stringify([curves, scene.law?.bayesRisk]);
  if (key !== drawn && scene.law) draw(curves, scene.law.bayesRisk);
  drawn = key;
}

export function offerCurves() {
  onPress("trace", () => {
    const isTaken = (name) => new RegExp(`def .*\\b${name}\\b`).test(codeToRun());
    const details = rules[state.rule].settings.filter(isTaken).map((name) => `${name} = ${state[name]}`);
    if (scene.news.training && !scene.news.training.isOver) details.push(`t = ${state.steps}`);
    if (!isBookCode()) details.push(words.edited);
    beginCurve({ rule: state.rule, detail: details.join(", ") });
    // In the frame that shows the plot, which may begin below the screen.
    requestAnimationFrame(() => find(".pg-curves").scrollIntoView({ block: "nearest" }));
  });
  const keep = (curves) => {
    change({ curves });
    named("trace").focus();
  };
  onPress("pin", () => {
    const { rule, detail, risks } = scene.curve;
    keep([...state.curves, { rule, detail, risks }]);
    show({ curve: null });
  });
  onPress("unpin", () => keep([]));
}

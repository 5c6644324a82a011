// Draws the scene on the canvas, as the book's figures draw the plane.
import { contours } from "./contour.js";
import { chosenCloud, items } from "./items.js";
import { clamp, colours, find, fixed, rules } from "./offer.js";
import { scene, show, state } from "./store.js";

const AXIS = 24; // pixels for the ticks, at the left and below
const EDGE = 8;
const FAINTEST_VOTE = 0.01; // of the largest weight

export const canvas = find("canvas");
const pen = canvas.getContext("2d");
const font = getComputedStyle(canvas).fontFamily;
let width = 0;

const side = () => width - AXIS - EDGE;
export const pixelsPerUnit = () => side() / scene.law.window[2];

export function toPixels({ x, y }) {
  const [left, bottom] = scene.law.window;
  return [AXIS + (x - left) * pixelsPerUnit(), EDGE + side() - (y - bottom) * pixelsPerUnit()];
}

export function inWindow({ x, y }) {
  const [left, bottom, span] = scene.law.window;
  return { x: clamp(x, left, left + span), y: clamp(y, bottom, bottom + span) };
}

export function placeOf({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const [left, bottom] = scene.law.window;
  const [across, up] = [clientX - box.left - AXIS, box.top + EDGE + side() - clientY];
  return inWindow({ x: left + across / pixelsPerUnit(), y: bottom + up / pixelsPerUnit() });
}

/** The handle that resizes a cloud lies on its circle, towards the middle of the window. */
export function handleOf({ x, y, spread }) {
  const [left, , span] = scene.law.window;
  return { x: x + (x > left + span / 2 ? -spread : spread), y };
}

/** Remembers `make(grid, side)` for as long as the grid is in use. */
function perGrid(make) {
  const made = new WeakMap();
  return (grid) => made.get(grid) ?? made.set(grid, make(grid, Math.sqrt(grid.length))).get(grid);
}

const TINTS = colours.tints.map((hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16)));

/** From the tint of class 0 at 0, through white, to that of class 1 at 1. */
const shading = perGrid((grid, cells) => {
  const image = new ImageData(cells, cells);
  for (let cell = 0; cell < grid.length; cell++) {
    const tint = TINTS[grid[cell] > 0.5 ? 1 : 0];
    const strength = Math.abs(2 * grid[cell] - 1);
    for (let c = 0; c < 3; c++) image.data[4 * cell + c] = 255 - strength * (255 - tint[c]);
    image.data[4 * cell + 3] = 255;
  }
  const sheet = new OffscreenCanvas(cells, cells);
  sheet.getContext("2d").putImageData(image, 0, 0);
  return sheet;
});

const boundary = perGrid((grid, cells) =>
  contours(grid, cells).map((curve) => curve.map((node) => node.map((at) => (at + 0.5) / cells))),
);

function paint({ fill, stroke, lineWidth = 1, dash = [], alpha = 1 }, trace) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth, globalAlpha: alpha });
  pen.setLineDash(dash);
  pen.beginPath();
  trace();
  if (fill) pen.fill();
  if (stroke) pen.stroke();
  pen.globalAlpha = 1;
}

function disc(place, radius) {
  const [x, y] = toPixels(place);
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function marker(item, radius) {
  if (item.label !== 1) return disc(item, radius);
  const [x, y] = toPixels(item);
  pen.moveTo(x, y - 1.35 * radius);
  pen.lineTo(x + 1.2 * radius, y + 0.85 * radius);
  pen.lineTo(x - 1.2 * radius, y + 0.85 * radius);
  pen.lineTo(x, y - 1.35 * radius);
}

function cross(place, arm) {
  const [x, y] = toPixels(place);
  pen.moveTo(x - arm, y);
  pen.lineTo(x + arm, y);
  pen.moveTo(x, y - arm);
  pen.lineTo(x, y + arm);
}

function drawShading() {
  const grid = state.view === "eta" ? scene.law.eta : scene.news.regions;
  if (!grid) return;
  pen.save();
  pen.transform(1, 0, 0, -1, AXIS, EDGE + side());
  pen.drawImage(shading(grid), 0, 0, side(), side());
  pen.restore();
}

function drawBoundary() {
  if (state.noise === 0.5) return; // η is 1/2 everywhere
  paint({ stroke: colours.truth, lineWidth: 1.6, dash: [6, 3] }, () => {
    for (const curve of boundary(scene.law.lead)) {
      curve.forEach(([across, up], index) =>
        pen[index ? "lineTo" : "moveTo"](AXIS + across * side(), EDGE + (1 - up) * side()),
      );
    }
  });
}

/** The sample as the rule sees it: in a flood, a point has no label until it is given one. */
function seenPoints() {
  const points = items("points");
  if (!rules[state.rule].needs_seeds) return points;
  return points.map((point, row) => ({ ...point, label: scene.news.labels?.[row] ?? -1 }));
}

function drawPoints(points, radius) {
  const alpha = scene.target === "clouds" ? 0.4 : 1;
  for (const label of [-1, 0, 1]) {
    paint({ fill: colours.classes[label] ?? colours.muted, alpha }, () => {
      for (const point of points) if (point.label === label) marker(point, label < 0 ? 0.75 * radius : radius);
    });
  }
}

/** A disc on each voter, whose area is in proportion to its weight, and a line to it. */
function drawVotes(points, radius) {
  const { votes } = scene;
  if (votes.weights?.length === points.length) {
    const most = Math.max(...votes.weights);
    const voters = points
      .map((point, row) => ({ ...point, share: votes.weights[row] / most }))
      .filter(({ share }) => share > FAINTEST_VOTE);
    for (const voter of voters) {
      const alpha = voter.share * clamp(8 / voters.length, 0.1, 0.6);
      paint({ stroke: colours.estimate, alpha }, () => {
        pen.moveTo(...toPixels(votes));
        pen.lineTo(...toPixels(voter));
      });
      const look = { fill: `${colours.estimate}30`, stroke: colours.estimate };
      paint(look, () => disc(voter, 2.4 * radius * Math.sqrt(voter.share)));
    }
  }
  paint({ stroke: colours.truth, lineWidth: 1.5 }, () => cross(votes, 5));
}

function drawLarge(item, stroke) {
  paint({ stroke, lineWidth: 4 }, () => marker(item, 7));
  paint({ fill: colours.classes[item.label] }, () => marker(item, 7));
}

function drawClouds() {
  const chosen = chosenCloud();
  for (const cloud of items("clouds")) {
    const look = { stroke: colours.classes[cloud.label], lineWidth: cloud.id === chosen.id ? 2.5 : 1 };
    paint(look, () => disc(cloud, cloud.spread * pixelsPerUnit()));
    drawLarge(cloud, "#fff");
  }
  if (!chosen) return;
  const [x, y] = toPixels(handleOf(chosen));
  paint({ fill: "#fff", stroke: colours.truth, lineWidth: 1.5 }, () => pen.rect(x - 5, y - 5, 10, 10));
}

function drawAxes() {
  const [left, bottom, span] = scene.law.window;
  const step = span > 2 ? 1 : 0.5;
  const ticks = (from) => {
    const first = Math.floor(from / step) + 1;
    const all = Array.from({ length: span / step }, (_, index) => (first + index) * step);
    return all.filter((tick) => tick < from + span - step / 2);
  };
  const label = (tick) => fixed(tick, tick % 1 ? 1 : 0).replace("0.5", "½");
  paint({ stroke: "#666" }, () => pen.rect(AXIS, EDGE, side(), side()));
  Object.assign(pen, { fillStyle: "#444", font: `12px ${font}`, textBaseline: "middle" });
  pen.textAlign = "center";
  for (const x of ticks(left)) pen.fillText(label(x), toPixels({ x, y: 0 })[0], width - AXIS / 2);
  pen.fillText("x₁", width - EDGE - 6, width - AXIS / 2);
  pen.textAlign = "right";
  for (const y of ticks(bottom)) pen.fillText(label(y), AXIS - 5, toPixels({ x: 0, y })[1]);
  pen.fillText("x₂", AXIS - 5, EDGE + 6);
}

export function renderPicture() {
  if (!scene.law || !width) return;
  canvas.classList.toggle("pg-steered", Boolean(scene.cursor));
  const pixels = Math.round(width * devicePixelRatio);
  if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
  pen.setTransform(pixels / width, 0, 0, pixels / width, 0, 0);
  paint({ fill: "#fff" }, () => pen.rect(0, 0, width, width));
  pen.save();
  pen.beginPath();
  pen.rect(AXIS, EDGE, side(), side());
  pen.clip();

  const points = seenPoints();
  const radius = clamp(13 / points.length ** 0.25, 2, 6) * Math.sqrt(side() / 450);
  drawShading();
  if (scene.votes) drawVotes(points, radius);
  drawPoints(points, radius);
  drawBoundary();
  if (rules[state.rule].needs_seeds) items("seeds").forEach((seed) => drawLarge(seed, colours.truth));
  if (scene.target === "clouds") drawClouds();
  const hovered = items().find(({ id }) => id === scene.hovered);
  if (hovered) paint({ stroke: colours.truth, lineWidth: 1.5 }, () => disc(hovered, 12));
  if (scene.cursor) paint({ stroke: colours.truth, lineWidth: 1.5 }, () => cross(scene.cursor, 16));
  pen.restore();
  drawAxes();
}

new ResizeObserver(([{ contentRect }]) => {
  width = contentRect.width;
  show();
}).observe(canvas);

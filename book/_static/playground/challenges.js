// Sets up a challenge, brings its statement beside the picture, and ticks its goals.
import { aimAt } from "./controls.js";
import { start } from "./engine.js";
import { defaults } from "./link.js";
import { challenges, element, find, named, root, words, write } from "./offer.js";
import { change, isChallengeMet, scene, set, show, state } from "./store.js";

const menu = named("challenge");
const goals = find(".pg-goals");
const boxes = new Map(); // from a challenge to its parts in the text of the page
let shown = null;

function begin(id) {
  if (!id) return change({ challenge: null });
  const { code, solved } = state;
  change({ ...defaults(), ...challenges[id].start, code, solved, challenge: id });
  aimAt(state.rule === "self_training" ? "seeds" : state.law === "custom" ? "clouds" : "points", "move");
  start();
  show({ isPlaying: false });
}

/** The statement is moved and not copied, which keeps its formulas and its fold alive. */
function bring(id) {
  if (shown) boxes.get(shown).button.before(...find(".pg-statement").children);
  if (id) find(".pg-statement").append(...boxes.get(id).statement);
  const item = (text) => {
    const goal = element("li");
    goal.append(element("span", { className: "visually-hidden" }), " ", text);
    return goal;
  };
  goals.replaceChildren(...(challenges[id]?.goals ?? []).map(item));
  goals.hidden = !id;
  shown = id;
  scene.news.goals = undefined;
}

export function renderChallenge() {
  const id = state.challenge;
  if (id !== shown) bring(id);
  menu.value = id ?? "";
  goals.ariaBusy = ["stale", "rough"].includes(root.dataset.risk);
  [...goals.children].forEach((goal, index) => {
    const isMet = Boolean(scene.news.goals?.[index]);
    goal.dataset.met = isMet;
    write(goal.firstChild, isMet ? words.met : words.unmet);
  });
  if (isChallengeMet() && !state.solved.includes(id)) set({ solved: [...state.solved, id] });
  write(find(".pg-lesson"), state.solved.includes(id) ? `${words.solved} ${challenges[id].lesson}` : "");
  for (const [name, { box, option, title }] of boxes) {
    const isSolved = state.solved.includes(name);
    box.classList.toggle("pg-solved", isSolved);
    write(option, isSolved ? `${title} ✓` : title);
  }
}

export function offerChallenges() {
  for (const box of document.querySelectorAll(".admonition.challenge")) {
    const id = box.id.replace("challenge-", "");
    const [{ textContent: title }, ...statement] = box.children;
    const option = element("option", { value: id });
    const button = element("button", { type: "button", textContent: words.begin, ariaLabel: `${words.begin}: ${title}` });
    button.addEventListener("click", () => {
      begin(id);
      root.scrollIntoView({ behavior: "instant" });
      menu.focus({ preventScroll: true });
    });
    box.append(button);
    menu.append(option);
    boxes.set(id, { box, title, statement, option, button });
  }
  menu.addEventListener("change", () => begin(menu.value));
}

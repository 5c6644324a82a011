// Keeps the state in the page's address, so that a reload, Back or the other edition finds it.
import { forgetRuns } from "./code.js";
import { BadLink, MOST_CHARACTERS, decode, encode } from "./link.js";
import { find, onPress, root, words, write } from "./offer.js";
import { change, onChange, scene, set, show, state } from "./store.js";

const PAUSE_MS = 400; // Safari refuses more frequent changes of address
const alert = find(".pg-alert");
const copied = find(".pg-copied");
let timer = null;
let isUnsaved = false;

/** Returns whether the address now holds the state. */
function save() {
  isUnsaved = false;
  const fragment = encode(state);
  const fits = fragment.length <= MOST_CHARACTERS;
  write(alert, fits ? "" : words.unsaved);
  if (fits) history.replaceState(history.state, "", `#${fragment}`);
  return fits;
}

function saveSoon() {
  timer = isUnsaved ? setTimeout(saveSoon, PAUSE_MS) : null;
  // A new address costs the browser more than a picture does, so a drag is saved when it ends.
  if (isUnsaved && !scene.isDragging) save();
}

/** Takes the state from the address, if that is a link and not a heading's anchor. */
function arrive(apply) {
  const fragment = location.hash.slice(1);
  if (!fragment.includes("=")) return false;
  try {
    const next = decode(fragment);
    forgetRuns(next.code);
    show({ isPlaying: false });
    apply(next);
    write(alert, "");
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    isUnsaved = false;
    write(alert, error.message);
  }
  return true;
}

export function followAddress() {
  const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const comeIntoView = () => root.scrollIntoView({ behavior: "instant" });
  if (arrive(set) && isNewVisit) window.bookPage.arrive(comeIntoView);

  onChange(() => {
    isUnsaved = true;
    write(copied, "");
    if (timer === null) saveSoon();
  });
  addEventListener("hashchange", () => arrive(change) || save());
  // Each of these may be the last thing to happen before the reader leaves.
  for (const type of ["pointerdown", "pointerup", "focusout", "beforeunload"]) {
    addEventListener(type, () => isUnsaved && save(), { capture: true });
  }
  onPress("copy", async () => {
    if (!save()) return write(copied, words.unsaved);
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    write(copied, isCopied ? words.copied : words.copyByHand);
  });
}

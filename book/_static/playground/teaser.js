// Plays the front page's figure. Every frame is already in its SVG.
(() => {
  "use strict";

  const FRAME_MS = 550;
  const FRAMES_AT_REST = 5;
  const button = document.querySelector("#teaser button");
  const parts = [...document.querySelectorAll("#teaser [data-frame]")];
  const last = Number(parts.at(-1).dataset.frame);
  let tick = last;
  let timer = null;

  function advance() {
    tick = (tick + 1) % (last + FRAMES_AT_REST);
    const frame = Math.min(tick, last);
    for (const part of parts) {
      const own = Number(part.dataset.frame);
      const isShown = part.matches(".teaser-now") ? own === frame : own <= frame;
      part.setAttribute("opacity", Number(isShown));
    }
  }

  function play(isWanted) {
    clearInterval(timer);
    timer = isWanted ? setInterval(advance, FRAME_MS) : null;
    if (isWanted && tick >= last) tick = -1;
    button.textContent = isWanted ? button.dataset.pause : button.dataset.play;
  }

  button.hidden = false;
  button.addEventListener("click", () => play(timer === null));
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
})();

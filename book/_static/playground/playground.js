// Brings the playground to life where that is possible. A page opened from disk cannot load modules.
(() => {
  "use strict";

  const still = document.querySelector("#playground .pg-still");
  if (!document.querySelector("meta[name=python-runtime]")) still.textContent = still.dataset.noPython;
  else if (location.protocol !== "file:") import("./main.js");
})();

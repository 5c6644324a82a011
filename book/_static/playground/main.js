// Puts the playground together. store.js holds the state; each other module has one part of the page.
import { followAddress } from "./address.js";
import { offerChallenges, renderChallenge } from "./challenges.js";
import { offerEditor, renderCode } from "./code.js";
import { connectControls, renderControls } from "./controls.js";
import { offerCurves, renderCurves } from "./curves.js";
import { connectEngine, rerun } from "./engine.js";
import { listenToPicture } from "./gestures.js";
import { root } from "./offer.js";
import { renderPicture } from "./picture.js";
import { renderReadout } from "./readout.js";
import { onRender, show } from "./store.js";

root.dataset.state = "idle";
[renderPicture, renderReadout, renderControls, renderCode, renderCurves, renderChallenge].forEach(onRender);
connectEngine();
connectControls();
listenToPicture();
offerCurves();
offerChallenges();
followAddress();
offerEditor(rerun);
show();

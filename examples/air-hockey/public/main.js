// The page's loop: read the controls, predict, draw.

import { load } from "carom";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { Link } from "./link.js";
import { Prediction } from "./prediction.js";
import { withinReach } from "./rules.js";
import { draw, notify, slider, table } from "./view.js";

const SILENCE_MS = 1000;

const { sync: carom } = await load().catch((error) => {
  notify(`Carom could not be loaded: ${error.message}`);
  throw error;
});
const clock = new Clock();
const controls = new Controls(table);

/** @type {Prediction | undefined} */
let prediction;
let serverVersion = "";
let paused = false;
let lastHeard = 0;
let lastFrame = 0;

const link = new Link((message) => {
  lastHeard = performance.now();
  paused = message.type === "paused";
  if (message.type === "welcome") {
    serverVersion = message.version;
    prediction = new Prediction(carom, message.seat, message.state);
  } else if (message.type === "state") {
    prediction?.reconcile(message.state);
  }
});

requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const elapsed = now - lastFrame;
  lastFrame = now;
  link.addedDelay = slider.valueAsNumber;
  notify(trouble());
  if (!prediction) return;

  steer(prediction, elapsed);
  prediction.advanceTo(clock.advance(elapsed, prediction.confirmed.tick, link.roundTrip));
  draw(prediction, link.roundTrip);
});

/**
 * An input takes effect here on the next tick, and tells the server to use it on that same tick.
 * @param {Prediction} prediction
 * @param {number} elapsed
 */
function steer(prediction, elapsed) {
  if (prediction.seat === null || !prediction.target) return;
  const wanted = controls.poll(prediction.target, elapsed);
  if (!wanted) return;
  prediction.target = withinReach(prediction.seat, wanted);
  link.send({ type: "input", tick: prediction.nextTick, target: prediction.target });
}

function trouble() {
  if (!link.connected || !prediction) return "Connecting to the game server…";
  if (performance.now() - lastHeard > SILENCE_MS) return "Waiting for the game server…";
  if (paused) return "A player has left. The match waits a few seconds for them to come back…";
  if (serverVersion === carom.version()) return "";
  return `This page has Carom ${carom.version()} and the server has ${serverVersion}. Their bits may differ, so expect more rollbacks.`;
}

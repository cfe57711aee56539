// Draws the table, and fills in the readouts.

/** @import { Prediction } from "./prediction.js" */
/** @import { State } from "../types.js" */
import { GOALS, MALLET, PUCK, TABLE } from "./rules.js";

const SEAT_NAMES = ["Blue", "Orange"];
const upright = matchMedia("(max-width: 640px) and (orientation: portrait)");

export const table = /** @type {SVGGraphicsElement} */ (find("#table"));
export const slider = /** @type {HTMLInputElement} */ (find("#delay"));

const { min_x, min_y, max_x, max_y, corner_radius } = TABLE;
set("#floor", { x: min_x, y: min_y, width: max_x - min_x, height: max_y - min_y, rx: corner_radius });
GOALS.forEach(({ x, radius }, seat) => set(`.goal.seat-${seat}`, { cx: x, r: radius }));

/**
 * @param {Prediction} prediction
 * @param {number} roundTrip
 */
export function draw({ seat, present, confirmed, confirmations, rollbacks }, roundTrip) {
  // On a phone the table stands upright, with the player's own goal at the bottom.
  set("#stage", { viewBox: upright.matches ? "-54 -104 108 208" : "-104 -54 208 108" });
  set("#table", { transform: `rotate(${upright.matches ? (seat === 1 ? 90 : -90) : 0})` });
  place("#ghost", confirmed);
  place("#present", present);

  confirmed.score.forEach((goals, side) => { // a predicted goal might be taken back
    write(`#score .seat-${side} b`, goals);
    write(`#score .seat-${side} small`, side === seat ? "You" : confirmed.targets[side] ? "Player" : "Bot");
  });
  write("#seat", seat === null ? "Watching" : SEAT_NAMES[seat]);
  write("#round-trip", `${Math.round(roundTrip)} ms`);
  write("#server-tick", confirmed.tick);
  write("#ahead", present.tick - confirmed.tick);
  write("#confirmations", confirmations);
  write("#rollbacks", rollbacks);
  write("#delay-value", `${slider.value} ms`);
}

/** @param {string} text which is empty to hide the notice */
export function notify(text) {
  write("#notice", text);
}

/** @type {(layer: string, state: State) => void} */
function place(layer, { puck, mallets, shotClock }) {
  set(`${layer} .puck`, { cx: puck.x, cy: puck.y, r: PUCK.radius, opacity: shotClock < 0 ? 0.35 : 1 });
  mallets.forEach(({ x, y }, seat) => set(`${layer} .seat-${seat}`, { cx: x, cy: y, r: MALLET.radius }));
}

/** @type {(selector: string, attributes: Record<string, string | number>) => void} */
function set(selector, attributes) {
  const element = find(selector);
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** @type {(selector: string, value: string | number) => void} */
function write(selector, value) {
  const element = find(selector);
  if (element.textContent !== String(value)) element.textContent = String(value); // or a screen reader would repeat it
}

/** @param {string} selector */
function find(selector) {
  const element = document.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

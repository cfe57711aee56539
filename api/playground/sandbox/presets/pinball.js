import { row } from "../../common/controls.js";
import { element } from "../../common/dom.js";
import { clamp } from "../../common/numbers.js";
import { DT, points, uneven, wall } from "./parts.js";
/** @import {Preset, Rules, Scene, Wall} from "../types.js" */

const BALL = { id: "ball", x: 11.45, y: 17.4, radius: 0.35, vx: 0, vy: -27, spin: 0, angle: 0, restitution: 0.45, friction: 0.05 };
// How far a flipper rests below the level, and swings above it, in radians.
const SWING = 0.5;
const FLIPPER_SPIN = 13;
const SIDES = [
  { id: "pinball left", label: "Left flipper", keys: ["ArrowLeft", "z", "Z"], sign: 1 },
  { id: "pinball right", label: "Right flipper", keys: ["ArrowRight", "m", "M"], sign: -1 },
];

/**
 * Makes one flipper's button, listens to its keys, and returns what drives it.
 * @param {(typeof SIDES)[number]} side
 * @param {AbortSignal} signal
 */
function flipper({ id, label, keys, sign }, signal) {
  let held = false;
  // A tap may be over before the next call, and still earns a whole swing.
  let swinging = false;
  const press = () => void (held = swinging = true);
  const release = () => void (held = false);

  const button = element("button", { onpointerdown: press, onpointerup: release, onpointerleave: release, onpointercancel: release }, label);
  button.addEventListener("click", ({ detail }) => (swinging ||= detail === 0)); // by keyboard
  button.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch is a hold
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // A slider needs the arrows, but not the letters.
    const fields = event.key.startsWith("Arrow") ? "textarea, input:not([type=checkbox])" : "textarea, [type=password]";
    const isTyping = event.target instanceof Element && event.target.matches(fields);
    if (!keys.includes(event.key) || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    press();
  }
  window.addEventListener("keydown", onKey, { signal });
  window.addEventListener("keyup", ({ key }) => keys.includes(key) && release(), { signal });
  window.addEventListener("blur", release, { signal });

  /**
   * A wall has no end stop, so it gets the spin that takes it no further than its goal within the call.
   * @type {(part: Wall, duration: number) => Wall}
   */
  function drive(part, duration) {
    const droop = Math.atan2(part.y2 - part.y1, sign * (part.x2 - part.x1));
    const wanted = ((held || swinging ? -SWING : SWING) - droop) / duration;
    if (Math.abs(wanted) <= FLIPPER_SPIN) swinging = false;
    return { ...part, spin: Math.abs(wanted) < 1e-6 ? 0 : sign * clamp(wanted, -FLIPPER_SPIN, FLIPPER_SPIN) };
  }
  return { id, button, drive, isRaised: () => held || swinging };
}

/** @type {(signal: AbortSignal) => Rules} */
function rules(signal) {
  const flippers = SIDES.map((side) => flipper(side, signal));
  return {
    controls: row(...flippers.map(({ button }) => button)),
    isSteered: () => flippers.some(({ isRaised }) => isRaised()),
    before: (scene, step, steps) => ({
      ...scene,
      walls: scene.walls?.map((part) => flippers.find(({ id }) => id === part.id)?.drive(part, steps * scene.dt) ?? part),
      bodies: scene.bodies.map((body) => (body.id === BALL.id && body.inactive ? { ...BALL, vy: BALL.vy + 5.5 * uneven(step) } : body)),
    }),
  };
}

/** @returns {Scene} */
function scene() {
  const rail = { radius: 0.1 };
  const blade = { radius: 0.22, restitution: 0.2, friction: 0.2 };
  const bumper = { radius: 0.8, immovable: true, kick_speed: 12 };
  return {
    dt: DT,
    gravity: { x: 0, y: 14 },
    damping: 0.05,
    bounds: { min_x: 0, min_y: 0, max_x: 12, max_y: 20, corner_radius: 0.4 },
    bodies: [
      BALL,
      { id: "left bumper", x: 3.4, y: 6.4, ...bumper },
      { id: "right bumper", x: 7.4, y: 6.4, ...bumper },
      { id: "low bumper", x: 5.4, y: 9.2, ...bumper },
      { id: "target", x: 5.4, y: 3.4, radius: 0.8, kind: "sensor" },
      { id: "drain", x: 5.45, y: 19.25, radius: 0.7, kind: "sink" },
    ],
    walls: [
      wall(2.85, 15.9, 4.6, 16.856, { id: SIDES[0].id, ...blade, pivot: { x: 2.85, y: 15.9 } }),
      wall(8.05, 15.9, 6.3, 16.856, { id: SIDES[1].id, ...blade, pivot: { x: 8.05, y: 15.9 } }),
      wall(0, 6, 12, 6, { id: "dome", bulge: 0.98, ...rail }),
      wall(10.9, 7, 10.9, 19.9, { id: "lane", ...rail }),
      wall(11.9, 6.2, 10.9, 7, { id: "gate", one_way: true }),
      wall(0.1, 14, 2.85, 15.76, { id: "left slope", ...rail }),
      wall(10.9, 14, 8.05, 15.76, { id: "right slope", ...rail }),
      wall(0.1, 9, 0.1, 12, { id: "deflector", bulge: 0.5, ...rail }),
    ],
    polygons: [
      { id: "left sling", points: points([1.7, 11.9], [3, 14.2], [1.7, 13.4]), radius: 0.12, kick_speed: 8 },
      { id: "right sling", points: points([9.2, 11.9], [7.9, 14.2], [9.2, 13.4]), radius: 0.12, kick_speed: 8 },
      { id: "left apron", points: points([0.1, 17.6], [4.9, 19.9], [0.1, 19.9]) },
      { id: "right apron", points: points([10.9, 17.6], [6, 19.9], [10.9, 19.9]) },
    ],
  };
}

/** @type {Preset} */
export const pinball = {
  name: "pinball",
  title: "Pinball",
  about: "Flip with the ← and → keys, with Z and M, or with the two buttons. A drained ball is launched again.",
  anchor: SIDES[0].id,
  scene,
  rules,
};

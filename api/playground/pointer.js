// A ball to bat: /v1/pointer gives its velocity after each swipe, and /v1/scene/step moves it.
import { ARENA_MARGIN, boundsOf, drawArena, readArena } from "./arena.js";
import { Bat } from "./bat.js";
import { post } from "./client.js";
import { button, showReadouts, sliders } from "./controls.js";
import { drawFlashes, latestImpacts } from "./flashes.js";
import { chooseRoute } from "./inspector.js";
import { prefixed, readFields } from "./link.js";
import { everyFrame } from "./loop.js";
import { along, clamp, format, formatVector, velocityOf } from "./numbers.js";
import { palette } from "./palette.js";
import { ARROWS, Stage } from "./stage.js";
/** @import {Swipe} from "./bat.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Body, SceneEvent, Vector, View, Visit} from "./types.js" */

const BAT_RADIUS = 14;
const KEY_STRIDE = 14;
const TRAIL_LENGTH = 18;
const PANELS = ["#3b74f0", "#35b6e8", "#2fc590", "#f8c73c", "#f5862e", "#ee4f8b"];
const FLOOR = { damping: 0.6, deceleration: 25 };

const FIELDS = {
  radius: { label: "Radius", initial: 50, min: 15, max: 100, step: 1 },
  restitution: { label: "Restitution", initial: 0.7, min: 0, max: 1, step: 0.01 },
  friction: { label: "Friction", initial: 0.5, min: 0, max: 1, step: 0.01 },
};

/**
 * @param {Visit} visit
 * @returns {View}
 */
export function startPointer({ link, signal }) {
  const arena = readArena(link);
  const settings = readFields(link, FIELDS);
  const ballFields = {
    x: { initial: arena.width / 2, min: 0, max: arena.width },
    y: { initial: arena.height / 2, min: 0, max: arena.height },
    vx: { initial: 0, min: -1e5, max: 1e5 },
    vy: { initial: 0, min: -1e5, max: 1e5 },
    spin: { initial: 0, min: -1e4, max: 1e4 },
  };
  /** @param {URLSearchParams} source */
  const freshPlay = (source) => ({
    ball: /** @type {Body} */ ({ ...readFields(source, ballFields, "ball."), ...settings }),
    time: 0,
    angle: 0,
    blows: 0,
    afterBlow: /** @type {Body | undefined} */ (undefined),
    trail: /** @type {Vector[]} */ ([]),
    flashes: /** @type {SceneEvent[]} */ ([]),
  });
  let play = freshPlay(link);
  let unsent = true;
  const bat = new Bat();

  const stage = new Stage({ ...arena, margin: ARENA_MARGIN }, signal, (pen) => {
    drawArena(pen, arena);
    play.trail.forEach((place, i) => pen.circle(place, (play.ball.radius * (i + 1)) / play.trail.length, { fill: palette.blue, alpha: 0.05 }));
    drawBall(pen, play.ball, play.angle);
    drawFlashes(pen, play.flashes, play.time, 34, palette.pink);
    if (bat.place) pen.circle(bat.place, BAT_RADIUS, { fill: palette.orange, stroke: palette.card, width: 2 });
    if (play.blows === 0) pen.text("Swipe through the ball", { x: arena.width / 2, y: arena.height - 40 }, { fill: palette.muted, size: 14 });
  });

  function show() {
    const { ball, blows, afterBlow } = play;
    showReadouts({
      Blows: String(blows),
      Velocity: formatVector(velocityOf(ball), 0),
      Spin: `${format(ball.spin, 1)} rad/s`,
      "Velocity at last blow": afterBlow ? formatVector(velocityOf(afterBlow), 0) : "–",
      "Spin at last blow": afterBlow ? `${format(afterBlow.spin, 1)} rad/s` : "–",
    });
    stage.redraw();
  }

  /** @type {(state: typeof play, swipe: Swipe, dt: number) => Promise<void>} */
  async function strike(state, swipe, dt) {
    // A blow stays in the inspector: the misses that follow would wipe it out before it could be read.
    const request = { body: state.ball, ...swipe, dt, radius: BAT_RADIUS };
    const { body, impact } = await post("v1/pointer", request, signal, ({ hit }) => hit || state.blows === 0);
    if (!impact) return;
    if (state.blows++ === 0) chooseRoute("v1/pointer");
    state.ball = state.afterBlow = body;
    state.flashes = latestImpacts(state.flashes, [{ type: "impact", a: 0, b: 0, ...impact }], state.time);
  }

  /** @type {(state: typeof play, dt: number) => Promise<void>} */
  async function roll(state, dt) {
    const request = { dt, ...FLOOR, bounds: { ...boundsOf(arena), restitution: 0.8 }, bodies: [state.ball] };
    const { bodies, events, time } = await post("v1/scene/step", request, signal);
    state.trail = isMoving(bodies[0]) ? [...state.trail, state.ball].slice(-TRAIL_LENGTH) : [];
    state.ball = bodies[0];
    state.flashes = isMoving(state.ball) ? latestImpacts(state.flashes, events, state.time) : [];
    state.angle += state.ball.spin * time;
    state.time += time;
  }

  everyFrame(signal, async (seconds) => {
    if (!unsent && !bat.moved && !isMoving(play.ball)) return;
    // A reset replaces play, and then the answers in flight land on the old one.
    const [state, swipe, dt] = [play, bat.takeSwipe(), Number(clamp(seconds, 0.002, 0.1).toFixed(4))];
    unsent = false;
    state.ball = { ...state.ball, ...settings };
    if (swipe) await strike(state, swipe, dt);
    await roll(state, dt);
    show();
  });

  /** @param {Vector} to */
  function moveBat(to) {
    bat.move({ x: Number(to.x.toFixed(1)), y: Number(to.y.toFixed(1)) });
    stage.redraw();
  }

  function liftBat() {
    bat.lift();
    stage.redraw();
  }

  function reset() {
    play = freshPlay(new URLSearchParams());
    unsent = true;
    show();
  }

  stage.canvas.style.cursor = "none";
  stage.on("pointerdown", moveBat);
  stage.on("pointermove", moveBat);
  stage.on("pointerleave", liftBat);
  stage.onKey(({ key }) => {
    const direction = ARROWS[key];
    if (!direction) return false;
    // The first key brings the bat in behind the ball, heading for it.
    const to = bat.place ? along(bat.place, direction, KEY_STRIDE) : along(play.ball, direction, -play.ball.radius - 4 * KEY_STRIDE);
    moveBat({ x: clamp(to.x, 0, arena.width), y: clamp(to.y, 0, arena.height) });
    return true;
  });

  show();
  return {
    hint: "Bat the ball with the mouse, a finger or the arrow keys. No swipe is too fast to hit it, and a glancing blow makes it spin.",
    controls: [button("Reset ball", reset, "primary"), ...sliders(FIELDS, settings, () => (unsent = true)).elements],
    save: () => {
      const { x, y, vx, vy, spin } = play.ball;
      return { ...settings, ...arena, ...prefixed({ x, y, vx, vy, spin }, "ball.") };
    },
  };
}

/** @param {Body} ball */
const isMoving = ({ vx, vy, spin }) => vx !== 0 || vy !== 0 || spin !== 0;

/**
 * Draws a beach ball, whose panels show its spin.
 * @type {(pen: Pen, ball: Body, angle: number) => void}
 */
function drawBall(pen, ball, angle) {
  PANELS.forEach((fill, i) => {
    const [from, to] = [i, i + 1].map((edge) => angle + (edge * 2 * Math.PI) / PANELS.length);
    pen.sector(ball, ball.radius, from, to, { fill });
  });
  pen.circle(ball, 0.2 * ball.radius, { fill: "#ffffff" });
}

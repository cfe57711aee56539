// Pool: /v1/scene/cast draws the guide, and one until_rest request plays the whole shot.
import { FINGER_REACH, handleAiming } from "./aiming.js";
import { post } from "./client.js";
import { button, row, showReadouts, sliders } from "./controls.js";
import { drawFlashes } from "./flashes.js";
import { chooseRoute } from "./inspector.js";
import { fit, readFields } from "./link.js";
import { everyFrame } from "./loop.js";
import { format, heading } from "./numbers.js";
import { takeShot } from "./shot.js";
import { Stage } from "./stage.js";
import { drawBall, drawCue, drawGuide, drawTable, IVORY, RAIL } from "./table-drawing.js";
import { BALL_RADIUS, formatBalls, parseBalls, rack, setUp, TABLE, targetsOf } from "./table.js";
/** @import {Pen} from "./pen.js" */
/** @import {Shot} from "./shot.js" */
/** @import {CastImpact, View, Visit} from "./types.js" */

/**
 * What a link leaves out of a game. The shot is the one being played, or else the last.
 * @typedef {{phase: "aiming" | "struck" | "rolling", shot?: Shot, angles: number[]}} Moment
 */

const FIELDS = {
  angle: { label: "Aim", unit: "°", initial: 0.4, min: -180, max: 180, step: 0.1 },
  speed: { label: "Speed", unit: " m/s", initial: 7, min: 0.3, max: 8, step: 0.1 },
  spin: { label: "Side spin", unit: " rad/s", initial: 0, min: -80, max: 80, step: 1 },
};

const touchScreen = matchMedia("(any-pointer: coarse)");

/**
 * @param {Visit} visit
 * @returns {View}
 */
export function startBilliards({ link, signal, moment }) {
  const aim = readFields(link, FIELDS);
  const direction = () => heading((aim.angle * Math.PI) / 180);
  const resumed = /** @type {Moment | undefined} */ (moment);
  let balls = parseBalls(link.get("balls"));
  const angles = balls.map((_, number) => resumed?.angles[number] ?? 0);
  /** @type {{question: string, impact?: CastImpact} | undefined} */
  let guide;
  let shot = resumed?.shot;
  let phase = resumed?.phase ?? "aiming";

  const stage = new Stage({ ...TABLE, margin: RAIL + 0.04 }, signal, draw);
  const aimSliders = sliders(FIELDS, aim, show);
  const shootButton = button("Shoot", shoot, "primary");

  /** @param {Pen} pen */
  function draw(pen) {
    const playing = phase === "rolling" ? shot : undefined;
    drawTable(pen);
    const poses = playing?.poses() ?? balls.map(({ x, y, inactive }) => ({ x, y, size: inactive ? 0 : 1 }));
    poses.forEach((pose, number) => drawBall(pen, pose, number, angles[number]));
    if (playing) return drawFlashes(pen, playing.answer.events, playing.time, BALL_RADIUS, IVORY);
    if (guide?.impact) drawGuide(pen, balls[0], guide.impact);
    drawCue(pen, balls[0], direction(), aim.speed);
    if (touchScreen.matches) pen.circle(balls[0], FINGER_REACH * pen.pixel, { stroke: IVORY, alpha: 0.5 });
  }

  function show() {
    const pocketed = shot?.eventsSoFar("sink").map(({ a }) => balls[a].id);
    showReadouts({
      Guide: phase === "aiming" ? describe(guide?.impact) : "rolling",
      "Last shot": shot ? describeShot(shot) : "–",
      Pocketed: pocketed ? pocketed.join(", ") || "none" : "–",
      "Cue ball's spin": `${format(phase === "rolling" && shot ? shot.balls[0].spin : aim.spin, 1)} rad/s`,
      "Balls left": String(balls.filter((ball, number) => number > 0 && !ball.inactive).length),
    });
    shootButton.ariaDisabled = String(phase !== "aiming"); // a disabled button would lose the focus
    stage.redraw();
  }

  function shoot() {
    if (phase === "aiming") phase = "struck";
    show();
  }

  /** @param {typeof balls} placed */
  function beginTurn(placed) {
    [balls, phase, guide] = [placed, "aiming", undefined];
    stage.canvas.dispatchEvent(new Event("change", { bubbles: true }));
    show();
  }

  function rerack() {
    shot = undefined;
    angles.fill(0);
    beginTurn(rack());
  }

  async function updateGuide() {
    const question = `${aim.angle} ${formatBalls(balls)}`;
    if (guide?.question === question) return;
    const { x, y } = direction();
    const reach = 2 * TABLE.width;
    const casts = [{ x: balls[0].x, y: balls[0].y, dx: reach * x, dy: reach * y, radius: BALL_RADIUS, ignore: 0 }];
    const { results } = await post("v1/scene/cast", { casts, ...targetsOf(balls) }, signal);
    guide = { question, impact: results[0].impact };
    show();
  }

  async function strike() {
    const before = balls;
    const { x, y } = direction();
    try {
      const taken = await takeShot(balls.with(0, { ...balls[0], vx: aim.speed * x, vy: aim.speed * y, spin: aim.spin }), signal);
      if (balls === before) [shot, phase] = [taken, "rolling"]; // unless racked again meanwhile
    } finally {
      if (phase === "struck" && balls === before) phase = "aiming";
      if (!signal.aborted) {
        chooseRoute("v1/scene/step");
        show();
      }
    }
  }

  everyFrame(signal, async () => {
    if (phase === "aiming") await updateGuide();
    else if (phase === "struck") await strike();
    else await shot?.readSpin(signal);
  });

  // Playback has a loop of its own, so that it never waits for the server.
  everyFrame(signal, async (elapsed) => {
    if (phase !== "rolling" || !shot) return;
    const seconds = Math.min(elapsed, 0.25);
    shot.time += seconds;
    shot.balls.forEach(({ spin }, number) => (angles[number] += spin * seconds));
    if (shot.over) beginTurn(setUp(shot.answer.bodies));
    else show();
  });

  /** @type {(degrees: number, speed: number) => void} */
  const setAim = (degrees, speed) => {
    aim.angle = fit(((degrees + 540) % 360) - 180, FIELDS.angle);
    aim.speed = fit(speed, FIELDS.speed);
    aimSliders.refresh();
    show();
  };

  handleAiming(stage, { aim, setAim, shoot, cueBall: () => (phase === "aiming" ? balls[0] : undefined) });

  show();
  return {
    hint: "Drag to aim, farther for a harder shot, and let go to shoot; let go on the cue ball to hold back. A finger must start in the ring around it. Or use the arrow keys and Enter. One request returns the whole shot.",
    controls: [row(shootButton, button("Rack again", rerack)), ...aimSliders.elements],
    save: () => ({ ...aim, balls: formatBalls(balls) }),
    moment: () => /** @satisfies {Moment} */ ({ phase, shot, angles }),
  };
}

/** @param {CastImpact | undefined} impact */
function describe(impact) {
  if (!impact) return "–";
  return `${impact.b_id ?? "cushion"} at ${format(impact.distance)} m`;
}

/** @param {Shot} shot */
function describeShot(shot) {
  const { time, stopped } = shot.answer;
  const impacts = shot.eventsSoFar("impact").length;
  const ending = shot.over && stopped !== "rest" ? ", cut short by the server's limits" : "";
  return `${impacts} ${impacts === 1 ? "impact" : "impacts"}, ${Math.min(shot.time, time).toFixed(1)} s${ending}`;
}

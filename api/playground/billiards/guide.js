// Asks what the cue ball would meet first, and whether it gets that far.
import { post } from "../common/client.js";
import { along, distance, format } from "../common/numbers.js";
import { directionOf, struck } from "./stroke.js";
import { BALL_RADIUS, CLOTH, formatBalls, TABLE, targetsOf } from "./table.js";
/** @import {Body, CastImpact, Vector} from "../common/types.js" */
/** @import {Stroke} from "./stroke.js" */

/** @typedef {{distance: number, center: Vector, impact?: CastImpact}} Path without an impact, it ends where the ball stops */

// Flights on the cloth do not depend on dt, so one step that outlasts any roll will do.
const LONGEST_ROLL_SECONDS = 60;

export class Guide {
  /** @type {Path | undefined} */
  path;
  /** @type {{question: string, impact?: CastImpact} | undefined} */
  #cast;
  /** @type {{question: string, length: number} | undefined} */
  #roll;

  /**
   * Posts only what has changed, and returns whether the path has.
   * @param {Body[]} balls
   * @param {Stroke} stroke
   * @param {AbortSignal} signal
   */
  async update(balls, stroke, signal) {
    const [line, strength] = [`${stroke.angle} ${formatBalls(balls)}`, `${stroke.speed} ${stroke.follow}`];
    if (this.#cast?.question === line && this.#roll?.question === strength) return false;
    if (this.#cast?.question !== line) this.#cast = { question: line, impact: await firstImpact(balls, stroke, signal) };
    if (this.#roll?.question !== strength) this.#roll = { question: strength, length: await freeRoll(balls[0], stroke, signal) };

    const [{ impact }, { length }] = [this.#cast, this.#roll];
    this.path =
      impact && impact.distance <= length
        ? { distance: impact.distance, center: impact.center, impact }
        : { distance: length, center: along(balls[0], directionOf(stroke), length) };
    return true;
  }

  describe() {
    if (!this.path) return "–";
    const { impact, distance } = this.path;
    return `${impact ? (impact.b_id ?? "cushion") : "stops"} at ${format(distance)} m`;
  }
}

/** @type {(balls: Body[], stroke: Stroke, signal: AbortSignal) => Promise<CastImpact | undefined>} */
async function firstImpact(balls, stroke, signal) {
  const { x, y } = directionOf(stroke);
  const reach = 2 * TABLE.width;
  const casts = [{ x: balls[0].x, y: balls[0].y, dx: reach * x, dy: reach * y, radius: BALL_RADIUS, ignore: 0 }];
  const { results } = await post("v1/scene/cast", { casts, ...targetsOf(balls) }, signal);
  return results[0].impact;
}

/**
 * How far the ball would go on an endless cloth. The inspector keeps the last shot in place of this step.
 * @type {(ball: Body, stroke: Stroke, signal: AbortSignal) => Promise<number>}
 */
async function freeRoll(ball, stroke, signal) {
  const request = { bodies: [struck(ball, stroke)], dt: LONGEST_ROLL_SECONDS, ...CLOTH };
  const { bodies } = await post("v1/scene/step", request, signal, () => false);
  return distance(ball, bodies[0]);
}

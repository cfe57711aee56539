// One match: six players and a ball. A player chases the ball until someone gives it a target.
/** @import { StepResult } from "./client.js" */

/** @typedef {{ x: number, y: number }} Point */

export const PLAYERS = 6;
export const TICKS_PER_SECOND = 30;
const BALL = PLAYERS; // its row comes after the players'
const SPEED = 6;

const COLUMNS = ["x", "y", "vx", "vy", "spin", "radius", "mass"];
const [X, Y, VX, VY] = COLUMNS.keys();

/** What all rooms have in common. A call carries it once. */
export const SHARED = {
  tiles: [{
    x: -10, y: -7, size: 2,
    rows: [
      "##########",
      "#........#",
      "#..#..#..#",
      "#........#",
      "#..#..#..#",
      "#........#",
      "##########",
    ],
  }],
  dt: 1 / TICKS_PER_SECOND,
  damping: 0.5,
  event_types: [],
};

export class Room {
  /** The ticks that it has played. */
  tick = 0;
  /** @type {(Point | undefined)[]} where each player is heading */
  targets = [];
  #bodies = new Float64Array((PLAYERS + 1) * COLUMNS.length);
  #bytes = new Uint8Array(this.#bodies.buffer);

  /** @param {number} kickOff the direction in which the ball starts, in radians */
  constructor(kickOff) {
    for (let i = 0; i < PLAYERS; i++) {
      this.#bodies.set([i % 2 ? 6 : -6, 3 * Math.floor(i / 2) - 3, 0, 0, 0, 0.5, 5], i * COLUMNS.length);
    }
    this.#bodies.set([0, 0, SPEED * Math.cos(kickOff), SPEED * Math.sin(kickOff), 0, 0.3, 1], BALL * COLUMNS.length);
  }

  /** Steers the players, and returns the room's scene for the next call. */
  beginTick() {
    for (let i = 0; i < PLAYERS; i++) {
      const [from, to] = [this.#position(i), this.targets[i] ?? this.#position(BALL)];
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const duration = Math.max(SHARED.dt, Math.hypot(dx, dy) / SPEED);
      this.#bodies[i * COLUMNS.length + VX] = dx / duration;
      this.#bodies[i * COLUMNS.length + VY] = dy / duration;
    }
    return { body_table: { columns: COLUMNS, data: this.#bytes, defaults: { restitution: 0.5 } } };
  }

  /**
   * Takes the room's result. If the tick was not played, the room stays as it was and this returns why.
   * @param {StepResult} result
   */
  endTick({ answer, problem }) {
    if (answer?.stopped !== "done") return problem?.detail ?? `stopped at ${answer?.stopped}`;
    this.#bytes.set(answer.body_table.data);
    this.tick++;
    return undefined;
  }

  toJSON() {
    return { tick: this.tick, ball: this.#position(BALL), players: Array.from({ length: PLAYERS }, (_, i) => this.#position(i)) };
  }

  /** @param {number} body */
  #position(body) {
    return { x: this.#bodies[body * COLUMNS.length + X], y: this.#bodies[body * COLUMNS.length + Y] };
  }
}

/** @import { Body, Simulation } from "./types.js" */

/** What a step changes. With all of it among the columns, an answer has the request's shape. */
const MOTION = /** @type {const} */ (["x", "y", "vx", "vy", "spin"]);
const [X, , VX, VY] = MOTION.keys();

const TRAITS = /** @type {const} */ (["radius", "mass", "restitution", "friction", "immovable"]);

/** What a body has where the scene says nothing. */
const IMPLIED = { vx: 0, vy: 0, spin: 0, mass: 1, restitution: 1, friction: 0, immovable: false };

/**
 * Makes a table, in which a trait is a column only if it differs among the bodies.
 * @param {Body[]} list
 */
function pack(list) {
  const bodies = list.map((body) => ({ ...IMPLIED, ...body }));
  const shared = TRAITS.filter((name) => bodies.every((body) => body[name] === bodies[0][name]));
  const columns = [...MOTION, ...TRAITS.filter((name) => !shared.includes(name))];
  return {
    columns,
    defaults: Object.fromEntries(shared.map((name) => [name, bodies[0][name]])),
    rows: Float64Array.from(bodies.flatMap((body) => columns.map((name) => Number(body[name])))),
  };
}

/** Bodies as a game keeps them for Carom: in one Float64Array. */
export class BodyTable {
  /** @param {Body[]} bodies */
  constructor(bodies) {
    const { columns, defaults, rows } = pack(bodies);
    this.columns = columns;
    this.defaults = defaults;
    /** @type {Float64Array} */
    this.rows = rows;
  }

  /** @type {Simulation["setVelocity"]} */
  setVelocity = (i, vx, vy) => {
    this.rows[i * this.columns.length + VX] = vx;
    this.rows[i * this.columns.length + VY] = vy;
  };

  /** @type {Simulation["readPositions"]} */
  readPositions = (positions) => void this.#read(X, positions);

  /** @type {Simulation["velocities"]} */
  velocities = () => [...this.#read(VX, new Float64Array((2 * this.rows.length) / this.columns.length))];

  /**
   * @param {number} column the first of two that hold a vector
   * @param {Float64Array} vectors
   */
  #read(column, vectors) {
    const [rows, width] = [this.rows, this.columns.length];
    for (let i = 0, at = column; at < rows.length; i += 2, at += width) {
      vectors[i] = rows[at];
      vectors[i + 1] = rows[at + 1];
    }
    return vectors;
  }
}

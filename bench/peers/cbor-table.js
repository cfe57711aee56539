/** @import { Body, Engine } from "./types.js" */
import { Encoder } from "cbor-x";
import { Connection } from "./connection.js";

const cbor = new Encoder({ useRecords: false, tagUint8Array: false });

/** What a step changes. With all of it among the columns, an answer has the request's shape. */
const MOTION = /** @type {const} */ (["x", "y", "vx", "vy", "spin"]);
const [X, Y, VX, VY] = MOTION.keys();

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

/**
 * Carom called with a table in CBOR. One Float64Array holds the bodies from tick to tick.
 * @type {Engine}
 */
export function cborTable({ bodies, ...settings }, url) {
  const connection = new Connection(url, "application/cbor");
  const { columns, defaults, rows } = pack(bodies);
  const [count, width] = [bodies.length, columns.length];
  const data = new Uint8Array(rows.buffer);
  const request = { ...settings, body_table: { columns, defaults, data } };
  return {
    setVelocity(i, vx, vy) {
      rows[i * width + VX] = vx;
      rows[i * width + VY] = vy;
    },
    async step() {
      const answer = await connection.post(cbor.encode(request));
      data.set(cbor.decode(answer).body_table.data);
    },
    readPositions(positions) {
      for (let i = 0; i < count; i++) {
        positions[2 * i] = rows[i * width + X];
        positions[2 * i + 1] = rows[i * width + Y];
      }
    },
    velocities: () => bodies.flatMap((_, i) => [rows[i * width + VX], rows[i * width + VY]]),
    close: () => connection.close(),
  };
}

// Steps a gas of elastic discs, one call a tick. The bodies live in one Float64Array, which travels
// as a table in CBOR.
import assert from "node:assert/strict";
import { close, step } from "./client.js";

const SIDE = 32;
const COUNT = SIDE * SIDE;
const TICKS = 120;

// With vx, vy and spin among the columns, the answer has the same ones.
const COLUMNS = ["x", "y", "vx", "vy", "spin"];
const [X, Y, VX, VY] = COLUMNS.keys();

/** Returns discs on a grid, each with speed 5 and a direction of its own. */
function gas() {
  const bodies = new Float64Array(COUNT * COLUMNS.length);
  for (let i = 0; i < COUNT; i++) {
    const row = i * COLUMNS.length;
    bodies[row + X] = 1 + 2 * (i % SIDE);
    bodies[row + Y] = 1 + 2 * Math.floor(i / SIDE);
    bodies[row + VX] = 5 * Math.cos(i);
    bodies[row + VY] = 5 * Math.sin(i);
  }
  return bodies;
}

/** @param {Float64Array} bodies each of mass 1 */
function energy(bodies) {
  let sum = 0;
  for (let row = 0; row < bodies.length; row += COLUMNS.length) {
    sum += (bodies[row + VX] ** 2 + bodies[row + VY] ** 2) / 2;
  }
  return sum;
}

const bodies = gas();
const bytes = new Uint8Array(bodies.buffer);
const request = {
  body_table: { columns: COLUMNS, data: bytes, defaults: { radius: 0.5 } },
  bounds: { min_x: 0, min_y: 0, max_x: 2 * SIDE, max_y: 2 * SIDE },
  dt: 1 / 60,
  event_types: [],
};

const before = energy(bodies);
let impacts = 0;
for (let tick = 0; tick < TICKS; tick++) {
  // A game would write its players' input into `bodies` here.
  const answer = await step(request);
  assert.equal(answer.stopped, "done", "a limit cut the tick short");
  // Copy, since the answer's bytes may not be aligned as a Float64Array needs.
  bytes.set(answer.body_table.data);
  impacts += answer.impacts;
}
await close();

const after = energy(bodies);
assert(Math.abs(after - before) < 1e-9 * before, "elastic impacts must keep the energy");
console.log(`${COUNT} discs, ${TICKS} ticks, ${impacts} impacts`);
console.log(`energy ${before.toFixed(3)} before, ${after.toFixed(3)} after`);

// Finds the body nearest to each of some points, which follow the bodies in the input. Prints the seconds
// of the best round, and each distance to a rim.
import Flatbush from "flatbush";
import { readInput } from "./input.js";

const { settings: [rounds, bodies], discs } = readInput();
const [x, y, r] = [0, 1, 2].map((column) => Float64Array.from(discs, (disc) => disc[column]));

/**
 * The radii are equal, so the nearest centre has the nearest rim.
 * @returns {number[]}
 */
function nearest() {
  const index = new Flatbush(bodies);
  for (let i = 0; i < bodies; i++) index.add(x[i], y[i]);
  index.finish();
  const distances = [];
  for (let i = bodies; i < x.length; i++) {
    const [j] = index.neighbors(x[i], y[i], 1);
    distances.push(Math.max(0, Math.sqrt((x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2) - r[j]));
  }
  return distances;
}

let best = Infinity;
/** @type {number[]} */
let distances = [];
for (let round = 0; round < rounds; round++) {
  const start = performance.now();
  distances = nearest();
  best = Math.min(best, performance.now() - start);
}
console.log(best / 1000, distances.join(" "));

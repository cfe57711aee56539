// Finds all contacts with Flatbush. Prints the seconds of the best round, and the count.
import Flatbush from "flatbush";
import { readInput } from "./input.js";

const { settings: [rounds], discs } = readInput();
const [x, y, r] = [0, 1, 2].map((column) => Float64Array.from(discs, (disc) => disc[column]));

function contacts() {
  const index = new Flatbush(x.length);
  for (let i = 0; i < x.length; i++) index.add(x[i] - r[i], y[i] - r[i], x[i] + r[i], y[i] + r[i]);
  index.finish();
  const found = [];
  for (let i = 0; i < x.length; i++) {
    for (const j of index.search(x[i] - r[i], y[i] - r[i], x[i] + r[i], y[i] + r[i])) {
      if (j > i && (x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 <= (r[i] + r[j]) ** 2) found.push(i, j);
    }
  }
  return found.length / 2;
}

let [best, count] = [Infinity, 0];
for (let round = 0; round < rounds; round++) {
  const start = performance.now();
  count = contacts();
  best = Math.min(best, performance.now() - start);
}
console.log(best / 1000, count);

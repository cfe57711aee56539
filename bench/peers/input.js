import { readFileSync } from "node:fs";

/**
 * Reads what the benchmark writes to a peer: a line of settings, then a line for each disc.
 * @returns {{ settings: number[], discs: number[][] }}
 */
export function readInput() {
  const [settings, ...discs] = readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
  return { settings, discs };
}

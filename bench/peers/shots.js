// Plays shots at a pool table to rest in one peer. Reads a Job in JSON, and prints the seconds of the bare
// steps and the balls that each shot potted. The peers have no cloth and no pockets, so those are played
// here, outside the time.
/** @import { Engine, Scene } from "./types.js" */
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Job
 * @property {"box2d" | "rapier"} engine
 * @property {Scene} scene the balls, of which the first is the cue ball, and the cushions
 * @property {{ x: number, y: number, radius: number }[]} pockets
 * @property {number} deceleration
 * @property {{ vx: number, vy: number }[]} shots
 */

/** The simulated seconds after which a shot is taken never to end. */
const LONGEST = 120;

/** The shots of a first play, in which Node optimises the JavaScript and the WebAssembly. */
const WARM_UP = 5;

/**
 * @param {Engine} engine
 * @param {Job} job
 * @param {Job["shots"][number]} shot
 */
function play(engine, { scene, pockets, deceleration }, shot) {
  const table = engine(scene, "", 1);
  const positions = new Float64Array(2 * scene.bodies.length);
  const inPlay = new Set(scene.bodies.keys());
  let [seconds, potted] = [0, 0];
  table.setVelocity(0, shot.vx, shot.vy);
  for (let time = 0, moving = true; moving; time += scene.dt) {
    if (time > LONGEST) throw new Error("a shot did not come to rest");
    const start = performance.now();
    void table.step();
    seconds += (performance.now() - start) / 1000;
    table.readPositions(positions);
    const velocities = table.velocities();
    moving = false;
    for (const i of inPlay) {
      const [vx, vy] = [velocities[2 * i], velocities[2 * i + 1]];
      if (vx === 0 && vy === 0) continue;
      if (pockets.some(({ x, y, radius }) => Math.hypot(positions[2 * i] - x, positions[2 * i + 1] - y) <= radius + scene.bodies[i].radius)) {
        inPlay.delete(i);
        table.remove?.(i);
        potted |= 1 << i;
        continue;
      }
      const kept = Math.max(0, 1 - (deceleration * scene.dt) / Math.hypot(vx, vy));
      table.setVelocity(i, kept * vx, kept * vy);
      moving ||= kept > 0;
    }
  }
  table.close();
  return { seconds, potted };
}

/** @type {Job} */
const job = JSON.parse(readFileSync(0, "utf8"));
const engine = job.engine === "box2d" ? (await import("./box2d.js")).box2d : (await import("./rapier.js")).rapier;
for (const shot of job.shots.slice(0, WARM_UP)) play(engine, job, shot);
const played = job.shots.map((shot) => play(engine, job, shot));
console.log(JSON.stringify({ seconds: played.reduce((sum, { seconds }) => sum + seconds, 0), potted: played.map(({ potted }) => potted) }));

// Carom as a game in Node calls it. Each form of the call is one Engine.
/** @import { Engine } from "./types.js" */
import { once } from "node:events";
import { Agent, request } from "node:http";

const agent = new Agent({ keepAlive: true, maxSockets: 1 });

/**
 * Posts over the kept connection. It uses node:http, which costs less for each call than fetch.
 * @param {string} url
 * @param {string} type the media type of the body and of the answer
 * @param {string | Uint8Array} body
 */
async function post(url, type, body) {
  const call = request(url, { method: "POST", agent, headers: { "content-type": type, accept: type } });
  const [response] = await once(call.end(body), "response");
  /** @type {Buffer[]} */
  const chunks = [];
  response.on("data", (/** @type {Buffer} */ chunk) => chunks.push(chunk));
  await once(response, "end");
  if (response.statusCode !== 200) throw new Error(`status ${response.statusCode}`);
  return Buffer.concat(chunks);
}

/**
 * A list of bodies in JSON, posted back as it comes.
 * @type {Engine}
 */
export function jsonList(scene, url) {
  let bodies = structuredClone(scene.bodies);
  return {
    setVelocity(i, vx, vy) {
      bodies[i].vx = vx;
      bodies[i].vy = vy;
    },
    async step() {
      const answer = await post(url, "application/json", JSON.stringify({ ...scene, bodies }));
      bodies = JSON.parse(answer.toString()).bodies;
    },
    readPositions(positions) {
      for (let i = 0; i < bodies.length; i++) {
        positions[2 * i] = bodies[i].x;
        positions[2 * i + 1] = bodies[i].y;
      }
    },
    velocities: () => bodies.flatMap(({ vx = 0, vy = 0 }) => [vx, vy]),
    close() {},
  };
}

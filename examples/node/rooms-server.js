// Hosts 200 rooms, and steps them all with one call a tick.
//
//   GET /rooms/7                        shows a room
//   PUT /rooms/7/players/0?x=1&y=-2     sends a player to a point
/** @import { IncomingMessage } from "node:http" */
/** @import { AddressInfo } from "node:net" */
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { close, stepBatch } from "./client.js";
import { PLAYERS, Room, SHARED, TICKS_PER_SECOND } from "./room.js";

const TICK_MS = 1000 / TICKS_PER_SECOND;

const { values: options } = parseArgs({
  options: { port: { type: "string", default: "3000" }, ticks: { type: "string", default: "Infinity" } },
});
const rooms = Array.from({ length: 200 }, (_, i) => new Room(i));

/**
 * @param {IncomingMessage} request
 * @returns {{ status: number, room?: Room }}
 */
function route({ method, url = "" }) {
  const [, number, player, query] = /^\/rooms\/(\d+)(?:\/players\/(\d+)\?(.*))?$/.exec(url) ?? [];
  const room = rooms[Number(number)];
  if (!room || Number(player) >= PLAYERS) return { status: 404 };
  if (method !== (player ? "PUT" : "GET")) return { status: 405 };
  if (player) {
    const [x, y] = ["x", "y"].map((name) => parseFloat(new URLSearchParams(query).get(name) ?? ""));
    if (!Number.isFinite(x) || !Number.isFinite(y)) return { status: 400 };
    room.targets[Number(player)] = { x, y };
  }
  return { status: 200, room };
}

async function tick() {
  const { results } = await stepBatch({ shared: SHARED, scenes: rooms.map((room) => room.beginTick()) });
  for (const [i, room] of rooms.entries()) {
    const failure = room.endTick(results[i]);
    if (failure) console.error(`room ${i} missed a tick: ${failure}`); // the others go on
  }
}

const server = createServer((request, response) => {
  const { status, room } = route(request);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(room ?? null));
});
await once(server.listen(Number(options.port), "127.0.0.1"), "listening");
console.log(`serving http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/rooms/0`);

let [ticks, busy] = [0, 0];
for (let due = performance.now(); ticks < Number(options.ticks); ticks++) {
  const start = performance.now();
  await tick();
  busy += performance.now() - start;
  due = Math.max(due + TICK_MS, performance.now()); // after a stall, go on at the usual pace
  await sleep(due - performance.now());
}
server.close();
await close();

console.log(`${rooms.filter((room) => room.tick === ticks).length} rooms played all ${ticks} ticks`);
console.log(`a tick took ${(busy / ticks).toFixed(1)} ms of ${TICK_MS.toFixed(1)} ms`);

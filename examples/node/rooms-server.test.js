import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

test("a player goes where it is sent", { timeout: 30_000 }, async (t) => {
  const program = fileURLToPath(new URL("rooms-server.js", import.meta.url));
  const server = spawn(process.execPath, [program, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [greeting] = await once(createInterface(server.stdout), "line");
  const room = greeting.replace("serving ", "");

  /** @param {string} order */
  const put = async (order) => (await fetch(`${room}/players/${order}`, { method: "PUT" })).status;
  assert.equal(await put("6?x=0&y=0"), 404);
  assert.equal(await put("0?x=left&y=0"), 400);
  assert.equal(await put("0?x=-7&y=-4"), 200);

  for (let distance = Infinity; distance > 0.1; await sleep(50, undefined, { signal: t.signal })) {
    const { players } = /** @type {{ players: { x: number, y: number }[] }} */ (await (await fetch(room)).json());
    distance = Math.hypot(players[0].x + 7, players[0].y + 4);
  }
});

// Runs the code of the recipe "A map from Tiled" as the manual prints it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

const page = await readFile(new URL("../../docs/recipes/maps.md", import.meta.url), "utf8");
const [, code, map, request] = /## A map from Tiled.*?```js\n(.*?)```.*?```json\n(.*?)```.*?-d '(.*?)'/s.exec(page) ?? [];
const { tilesOf } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

test("the recipe's map gives the tiles of its request", () => {
  assert.deepEqual([tilesOf(JSON.parse(map), "ground")], JSON.parse(request).tiles);
});

test("a flipped tile is known by its id", () => {
  assert.deepEqual(tilesOf(JSON.parse(map), "ground", (/** @type {number} */ id) => id === 2).rows, ["....", "#..#", "...."]);
});

test("a map that rows cannot hold is refused", () => {
  for (const change of [{ tileheight: 8 }, { orientation: "isometric" }, { layers: [{ name: "ground", data: "AQAAAA==" }] }, { layers: [] }]) {
    assert.throws(() => tilesOf({ ...JSON.parse(map), ...change }, "ground"), /needs/);
  }
});

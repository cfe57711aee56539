import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit } from "./harness.js";
import { colorAt, drag, eventually, HEAD_ON, PAIR, shownJSON, shows } from "./helpers.js";

test("Pair predicts an impact, and follows sliders, drags and keys", async (t) => {
  await visit((await serve(t)) + HEAD_ON, async (page) => {
    await shows(page, { State: "separate", Gap: "200", "Time of impact": "2 s", Impulse: "150" });
    await shows(page, { "Velocity of A after": "(-50, 0)", "Velocity of B after": "(50, 0)" });
    // A's ghost is drawn around (400, 250), and nothing further from its path.
    await eventually(async () => assert.ok((await colorAt(page, PAIR, [415, 220])).alpha > 0));
    assert.equal((await colorAt(page, PAIR, [415, 180])).alpha, 0);

    await page.getByLabel("Restitution").press("Home");
    await shows(page, { "Velocity of A after": "(25, 0)", "Velocity of B after": "(25, 0)" });

    await drag(page, PAIR, [280, 250], [200, 170]); // the tip of A's velocity, turned upward
    await shows(page, { "Time of impact": "never", Impulse: "–" });

    await drag(page, PAIR, [500, 270], [248, 334]); // B, to 48 right of A and 64 below
    await shows(page, { State: "overlapping", Depth: "20", Normal: "(0.6, 0.8)", MTV: "(12, 16)" });
    await eventually(async () => assert.equal((await shownJSON(page, "Answer")).distance, 80));

    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Shift+ArrowDown");
    await shows(page, { Depth: (100 - Math.hypot(48, 84)).toFixed(2) });
  });
});

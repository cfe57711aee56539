import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit } from "./harness.js";
import { ARENA, click, eventually, figure, figures, moveMouse, near, shows } from "./helpers.js";

test("Pointer: no swipe skips the ball, and only a glancing one spins it", async (t) => {
  const url = await serve(t);
  await visit(`${url}#pointer?restitution=0.5`, async (page) => {
    // The page may answer later blows too, as the ball rebounds, so only the first is let through.
    let blow;
    await page.route("**/v1/pointer", async (route) => {
      if (blow) return route.fulfill({ json: { hit: false } });
      const json = await (await route.fetch()).json();
      if (json.hit) blow = route.request().postDataJSON();
      await route.fulfill({ json });
    });
    async function swipe(y) {
      await click(page, "Reset ball");
      await shows(page, { Blows: "0", Velocity: "(0, 0)" });
      blow = undefined;
      await moveMouse(page, ARENA, [100, y]);
      await moveMouse(page, ARENA, [800, y]);
      await shows(page, { Blows: "1" });
      return { speed: 700 / blow.dt, velocity: await figures(page, "Velocity at last blow"), spin: await figure(page, "Spin at last blow") };
    }

    const headOn = await swipe(270);
    near(headOn.velocity[0] / headOn.speed, 1.5, 0.01); // 1 + restitution
    near(headOn.velocity[1] / headOn.speed, 0, 0.01);
    near(headOn.spin, 0, 1);

    // 32 above the centre, of a reach of 64, the rims slip at half the speed. A disc that grips takes 2/3 of that as spin.
    const glancing = await swipe(238);
    assert.ok(glancing.velocity[1] > 0);
    near((glancing.spin * 50) / glancing.speed, 1 / 3, 0.01);
  });
});

test("Pointer: the arrow keys push the ball", async (t) => {
  await visit(`${await serve(t)}#pointer`, async (page) => {
    await eventually(async () => {
      await page.locator("#stage").press("ArrowDown");
      assert.ok((await figure(page, "Blows")) > 0);
    });
    const [vx, vy] = await figures(page, "Velocity at last blow");
    assert.equal(vx, 0);
    assert.notEqual(vy, 0);
  });
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { postsTo, serve, visit } from "./harness.js";
import { click, CLIPBOARD, colorAt, copied, eventually, figure, moveMouse, near, openAfresh, openTab, readouts, shows, STRAIGHT_POT, TABLE } from "./helpers.js";

test("Billiards guides a drag, and pots a ball in one until_rest request", async (t) => {
  await visit((await serve(t)) + STRAIGHT_POT, async (page) => {
    const steps = postsTo(page, "/v1/scene/step");
    const isYellow = ({ red, blue }) => red > 2 * blue && red > 150;
    await shows(page, { Guide: "cushion at 1.09 m", "Balls left": "1" }); // 2.24 − 1.12 − a radius of 0.032
    assert.ok(isYellow(await colorAt(page, TABLE, [1.144, 0.2])));

    await moveMouse(page, TABLE, [1.5, 0.5]);
    await page.mouse.down();
    await moveMouse(page, TABLE, [1.12, 0.3]);
    await shows(page, { Guide: "ball 1 at 0.24 m" }); // 0.3 − two radii
    await page.mouse.up();
    await shows(page, { Pocketed: "ball 1", "Balls left": "0" });
    assert.equal(steps.filter(({ request }) => request.until_rest).length, 1);
    assert.match(await page.locator("#answer").textContent(), /"stopped": "rest"/);
    assert.ok(!isYellow(await colorAt(page, TABLE, [1.144, 0.2])));

    await openAfresh(page, await copied(page, "Copy link"));
    await shows(page, { "Balls left": "0" });
    await click(page, "Rack again");
    await shows(page, { "Balls left": "15" });
  }, CLIPBOARD);
});

test("Billiards by keyboard: spin wears off, and a pocketed cue ball comes back", async (t) => {
  await visit(`${await serve(t)}#billiards?angle=88&speed=1&spin=40&balls=1.12_0.7${"*".repeat(15)}`, async (page) => {
    await page.locator("#stage").press("ArrowRight");
    await eventually(async () => assert.match((await readouts(page)).Guide, /^pocket/));
    await page.keyboard.press("Enter");
    await shows(page, { Pocketed: "cue ball" });
    await shows(page, { Guide: "cushion at 0.53 m" }); // from the head spot: 0.56 − a radius

    await page.getByLabel("Speed").press("Home");
    await click(page, "Shoot");
    await eventually(async () => near(await figure(page, "Cue ball's spin"), 20, 19));
  });
});

test("Billiards says when the server's limits cut a shot short", async (t) => {
  await visit(`${await serve(t, "--max-frame-numbers", "440")}#billiards`, async (page) => {
    await click(page, "Shoot");
    await eventually(async () => assert.match((await readouts(page))["Last shot"], /0\.2 s, cut short/)); // ten frames of 22 bodies
  });
});

test("Billiards' guide shows a pocket that the cue ball touches before a cushion", async (t) => {
  await visit(`${await serve(t)}#billiards?angle=43.7&speed=2`, async (page) => {
    // From (0.56, 0.56), the pocket at (1.12, 1.17) is 0.8263 along the line and 0.0541 off it.
    // The radii add up to 0.072, so they touch at 0.8263 − √(0.072² − 0.0541²).
    await shows(page, { Guide: "pocket at 0.78 m" });
    await click(page, "Shoot");
    await shows(page, { Pocketed: "cue ball" });
  });
});

test("Billiards' Shoot button keeps the focus from one shot to the next", async (t) => {
  await visit(`${await serve(t)}#billiards?angle=90&speed=1&balls=1.12_0.9${"*".repeat(15)}`, async (page) => {
    await page.getByRole("button", { name: "Shoot" }).press("Enter");
    await shows(page, { Pocketed: "cue ball", Guide: "cushion at 0.53 m" });
    await page.keyboard.press("Enter");
    await shows(page, { Pocketed: "none" }); // from the head spot, square to the cushion
  });
});

test("Billiards comes back in the middle of the shot that was left", async (t) => {
  await visit(`${await serve(t)}#billiards?angle=-90&speed=1&balls=1.12_0.5*1.12_0.2${"*".repeat(14)}`, async (page) => {
    await click(page, "Shoot");
    await shows(page, { Guide: "rolling" });
    await openTab(page, "Pair");
    await openTab(page, "Billiards");
    await shows(page, { Pocketed: "ball 1", "Balls left": "0" });
  });
});

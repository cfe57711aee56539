import assert from "node:assert/strict";
import { test } from "node:test";
import { curlCommand } from "../../api/playground/curl.js";
import { serve, visit } from "./harness.js";
import { click, CLIPBOARD, copied, drag, dragFinger, eventually, FAILED_REQUESTS, figure, figures, HEAD_ON, near, notice, openAfresh, PAIR, PHONE, shell, shownJSON, shows, TABLE } from "./helpers.js";

test("a copied link restores the view, and the copied curl gets the answer shown", async (t) => {
  await visit((await serve(t)) + HEAD_ON, async (page) => {
    await drag(page, PAIR, [500, 250], [300, 250]);
    await shows(page, { State: "touching" });
    await openAfresh(page, await copied(page, "Copy link"));
    await shows(page, { State: "touching", Impulse: "150" });

    await click(page, "POST /v1/resolve");
    const answer = JSON.parse(await shell(await copied(page, "Copy as curl")));
    assert.equal(answer.impulse, 150);
    assert.deepEqual(answer, await shownJSON(page, "Answer"));
  }, CLIPBOARD);
});

test("copying works where the page has no clipboard API", async (t) => {
  await visit((await serve(t)) + HEAD_ON, async (page) => {
    await page.evaluate(() => (navigator.clipboard.writeText = undefined));
    assert.match(await copied(page, "Copy link"), /#pair\?.*b\.mass=3/);
  }, CLIPBOARD);
});

test("the shell expands nothing in a curl command but the key", async () => {
  const url = "http://127.0.0.1/it's $HOME/v1/detect";
  const body = JSON.stringify({ id: "it's $HOME `pwd` \\ \nJSON\n" });
  const printed = await shell(`curl() { printf '%s\\n' "$@"; cat; }\n${curlCommand(url, body, true)}`, { CAROM_API_KEY: "a b" });
  const words = [url, "-H", "Content-Type: application/json", "-H", "Authorization: Bearer a b", "--data-binary", "@-"];
  assert.deepEqual(printed.trimEnd().split("\n"), [...words, body]);
});

test("on a phone every view fits, is sharp, and follows a finger", async (t) => {
  const url = await serve(t);
  await visit(url + HEAD_ON, async (page) => {
    await dragFinger(page, PAIR, [500, 250], [200, 330]);
    await eventually(async () => near(await figure(page, "Depth"), 20, 2));

    for (const name of ["Pair", "Particles", "Billiards", "Pointer"]) {
      await page.getByRole("link", { name }).tap();
      await page.getByRole("heading", { name }).waitFor();
      await page.locator("#answer span").first().waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, name);
      assert.equal(await page.locator("#stage").evaluate((canvas) => canvas.width / canvas.clientWidth), 2, name);
    }
    await dragFinger(page, { width: 480, height: 560, margin: 14 }, [240, 500], [240, 100]);
    await eventually(async () => assert.ok((await figures(page, "Velocity at last blow"))[1] < 0));

    // The table stands upright, with its head at the bottom.
    await page.goto(url + STRAIGHT_POT);
    await shows(page, { "Balls left": "1" });
    await dragFinger(page, { ...TABLE, width: 1.12, height: 2.24 }, [0.8, 0.5], [0.25, 1.12]);
    await shows(page, { Pocketed: "ball 1" });
  }, { ...PHONE, colorScheme: "dark" });
});

test("with reduced motion the particles start paused", async (t) => {
  await visit(`${await serve(t)}#particles`, (page) => page.getByRole("button", { name: "Play" }).waitFor(), { reducedMotion: "reduce" });
});

test("a link with bad values opens on the nearest good ones", async (t) => {
  const url = await serve(t);
  await visit(`${url}#<b>no</b>?a.x=%`, async (page) => {
    await shows(page, { State: "separate" });
    await page.goto(`${url}${HEAD_ON.replace("a.radius=50", "a.radius=1e999").replace("b.radius=50", "b.radius=-4").replace("a.mass=1", "a.mass=<b>")}`);
    await shows(page, { Gap: "130", Impulse: "150" }); // radii of 160 and 10, and the default mass of 1
    await page.goto(`${url}#particles?count=1e12&width=0&seed=NaN&paused=7`);
    await shows(page, { Discs: "800", Time: "0.017 s" });
    await page.goto(`${url}#billiards?angle=x&balls=${"1_x*".repeat(15)}`);
    await shows(page, { "Balls left": "15", Guide: "ball 1 at 0.99 m" });
    await page.goto(`${url}#pointer?ball.vx=1e300&ball.x=-1e300&ball.spin=Infinity`);
    await eventually(async () => assert.equal((await shownJSON(page, "Answer")).stopped, "done"));
  });
});

test("the page says when the server is unreachable, busy or refuses, and recovers", async (t) => {
  const url = await serve(t);
  await visit(url, async (page) => {
    let respond = (route) => route.abort();
    await page.route("**/v1/**", (route) => respond(route));
    await page.goto(url + HEAD_ON);
    await notice(page, "unreachable");

    respond = (route) => route.fulfill({ status: 503, headers: { "Retry-After": "2" }, json: { status: 503 } });
    await notice(page, "busy. Trying again in 2 s");

    respond = (route) => route.fulfill({ status: 422, json: { detail: "<b>too much</b>" } });
    await notice(page, "<b>too much</b>");
    await eventually(async () => assert.equal((await shownJSON(page, "Answer")).detail, "<b>too much</b>"));

    respond = (route) => route.continue();
    await shows(page, { Gap: "200" });
    assert.ok(await page.locator("#notice").isHidden());
  }, FAILED_REQUESTS);
});

test("the page asks for a key, and keeps it out of links and commands", async (t) => {
  await visit((await serve(t, "--api-key", "sesame")) + HEAD_ON, async (page) => {
    await notice(page, "wants an API key");
    await page.getByLabel("API key").fill("barley");
    await click(page, "Use key");
    await notice(page, "did not accept");
    await page.getByLabel("API key").fill("sesame");
    await page.getByLabel("API key").press("Enter");
    await shows(page, { Gap: "200" });

    const command = await copied(page, "Copy as curl");
    assert.equal(JSON.parse(await shell(command, { CAROM_API_KEY: "sesame" })).gap, 200);
    assert.doesNotMatch(command + (await copied(page, "Copy link")), /sesame/);
  }, { ...CLIPBOARD, ...FAILED_REQUESTS });
});

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { curlCommand } from "../../api/playground/curl.js";
import { serve, visit } from "./harness.js";

const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const FAILED_REQUESTS = { expected: /Failed to load resource/ };

// The size of each scene, and the margin around it on the canvas.
const PAIR = { width: 800, height: 500, margin: 0 };
const ARENA = { width: 900, height: 540, margin: 14 };
const TABLE = { width: 2.24, height: 1.12, margin: 0.165 };

// A, of mass 1 and at speed 100, is 200 short of B, of mass 3 and at rest.
const HEAD_ON =
  "#pair?a.x=200&a.y=250&a.radius=50&a.mass=1&a.vx=100&a.vy=0&b.x=500&b.y=250&b.radius=50&b.mass=3&b.vx=0&b.vy=0&restitution=1&friction=0";

// Retries a check until it passes, and after 20 s fails as it does.
async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const readouts = (page) =>
  page.locator("dt").evaluateAll((names) => Object.fromEntries(names.map((name) => [name.textContent, name.nextElementSibling.textContent])));
const numbersIn = (text) => (text.replace(/,(?=\d)/g, "").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
const figures = async (page, name) => numbersIn((await readouts(page))[name]);
const figure = async (page, name) => (await figures(page, name))[0];
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const shownJSON = async (page, name) => JSON.parse(await page.getByRole("region", { name, exact: true }).textContent());
const near = (actual, expected, within) => assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);
const notice = (page, pattern) => page.getByRole("alert").filter({ hasText: pattern }).waitFor();
const shell = async (command, env) => (await promisify(execFile)("sh", ["-c", command], { env: { ...process.env, no_proxy: "*", ...env } })).stdout;

function shows(page, expected) {
  return eventually(async () => {
    const all = await readouts(page);
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((name) => [name, all[name]])), expected);
  });
}

async function copied(page, button) {
  await click(page, button);
  await page.getByRole("status").filter({ hasText: button === "Copy link" ? "link" : "command" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function openAfresh(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
}

async function onScreen(page, { width, height, margin }, [x, y]) {
  await page.locator("#stage").scrollIntoViewIfNeeded();
  const box = await page.locator("#stage").boundingBox();
  const scale = Math.min(box.width / (width + 2 * margin), box.height / (height + 2 * margin));
  return { x: box.x + box.width / 2 + (x - width / 2) * scale, y: box.y + box.height / 2 + (y - height / 2) * scale };
}

async function moveMouse(page, scene, point) {
  const { x, y } = await onScreen(page, scene, point);
  await page.mouse.move(x, y);
}

async function drag(page, scene, from, to) {
  await moveMouse(page, scene, from);
  await page.mouse.down();
  await moveMouse(page, scene, to);
  await page.mouse.up();
}

async function dragFinger(page, scene, from, to) {
  const [start, end] = [await onScreen(page, scene, from), await onScreen(page, scene, to)];
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [end] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function colorAt(page, scene, point) {
  return page.locator("#stage").evaluate((canvas, { x, y }) => {
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    const [red, green, blue, alpha] = canvas.getContext("2d").getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data;
    return { red, green, blue, alpha };
  }, await onScreen(page, scene, point));
}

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

test("Particles keep their energy until they are made inelastic, and pause and step", async (t) => {
  await visit(await serve(t), async (page) => {
    await page.getByRole("link", { name: "Particles" }).click();
    await shows(page, { Discs: "300" });
    const energy = await figure(page, "Kinetic energy");
    await eventually(async () => assert.ok((await figure(page, "Impacts")) > 200));
    await click(page, "Pause");
    near(await figure(page, "Kinetic energy"), energy, 1);

    const time = await figure(page, "Time");
    await click(page, "Step");
    await page.locator("#stage").press("ArrowRight");
    await eventually(async () => near(await figure(page, "Time"), time + 2 / 60, 0.0011));

    await page.getByLabel("Restitution").press("Home");
    await click(page, "Play");
    await eventually(async () => assert.ok((await figure(page, "Kinetic energy")) < 0.7 * energy));

    await click(page, "Pause");
    await page.getByLabel("Count").press("Home");
    await shows(page, { Discs: "10", Time: "0.000 s" });
    await page.getByLabel("Gravity").press("End");
    const vy = async (name) => Number(/"vy": ([^,]+)/.exec(await page.getByRole("region", { name, exact: true }).textContent())[1]);
    await click(page, "Step");
    await shows(page, { Time: "0.017 s", Impacts: "0" });
    await eventually(async () => near((await vy("Answer")) - (await vy("Request")), 600 / 60, 1e-9));
  });
});

test("Particles wait for a slow server, and count only the steps that it took", async (t) => {
  const url = await serve(t);
  await visit(url, async (page) => {
    let [requests, inFlight, most] = [0, 0, 0];
    await page.route("**/v1/scene/step", async (route) => {
      if (++requests > 4) return;
      most = Math.max(most, ++inFlight);
      await sleep(100);
      inFlight--;
      const { bodies } = route.request().postDataJSON();
      await route.fulfill({ json: { time: 1 / 60, steps: 1, stopped: "budget", impacts: 0, bodies, events: [], frames: [] } });
    });
    await page.goto(`${url}#particles?count=10`);
    await eventually(() => assert.equal(requests, 5));
    assert.equal((await readouts(page)).Time, "0.067 s"); // four answers of one step
    assert.equal(most, 1);
  });
});

// The cue ball and ball 1 lie in line with the middle pocket, 0.3 apart. The rest are off the table.
const STRAIGHT_POT = `#billiards?angle=0&balls=1.12_0.5*1.12_0.2${"*".repeat(14)}`;

test("Billiards guides a drag, and pots a ball in one until_rest request", async (t) => {
  await visit((await serve(t)) + STRAIGHT_POT, async (page) => {
    let shots = 0;
    page.on("request", (request) => (shots += Number(request.postDataJSON()?.until_rest ?? 0)));
    const isYellow = ({ red, blue }) => red > 2 * blue && red > 150;
    await shows(page, { Guide: "cushion at 1.09 m", "Balls left": "1" }); // 2.24 − 1.12 − a radius of 0.032
    assert.ok(isYellow(await colorAt(page, TABLE, [1.144, 0.2])));

    await moveMouse(page, TABLE, [1.5, 0.5]);
    await page.mouse.down();
    await moveMouse(page, TABLE, [1.12, 0.3]);
    await shows(page, { Guide: "ball 1 at 0.24 m" }); // 0.3 − two radii
    await page.mouse.up();
    await shows(page, { Pocketed: "ball 1", "Balls left": "0" });
    assert.equal(shots, 1);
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

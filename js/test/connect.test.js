import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { inspect } from "node:util";
import { queryObjects } from "node:v8";
import { CaromError, connect } from "carom";
import { startCarom, startMock } from "./server.js";

const PAIR = { a: { x: 0, y: 0, radius: 1 }, b: { x: 1, y: 0, radius: 1 } };

// {"colliding": true} in CBOR.
const answer = (response) => response.writeHead(200, { "Content-Type": "application/cbor" }).end(Buffer.from("\xa1\x69colliding\xf5", "latin1"));

function refuse(response, status, headers) {
  response.writeHead(status, { "Content-Type": "application/problem+json", ...headers }).end(JSON.stringify({ status, detail: "not now" }));
}

const status = (expected) => (error) => error instanceof CaromError && error.problem.status === expected;

test("it speaks CBOR over one connection, below a proxy's path", async (t) => {
  const { url, requests } = await startMock(t, answer);
  for (const carom of [connect(`${url}/physics`), connect(new URL(`${url}/physics/`))]) {
    for (let i = 0; i < 5; i++) assert.deepEqual(await carom.detect(PAIR), { colliding: true });
  }
  assert.equal(new Set(requests.map(({ socket }) => socket)).size, 1);
  for (const { url, headers, body } of requests) {
    assert.deepEqual([url, headers["content-type"], headers.authorization], ["/physics/v1/detect", "application/cbor", undefined]);
    assert.equal(body[0] >> 5, 5, "a CBOR map");
  }
});

test("it sends the API key", async (t) => {
  const url = await startCarom(t, "--api-key", "sesame");
  assert.equal((await connect(url, { apiKey: "sesame\n" }).detect(PAIR)).colliding, true);
  await assert.rejects(connect(url, { apiKey: "barley" }).detect(PAIR), status(401));
});

test("calls at the same time get their own answers", async (t) => {
  const carom = connect(await startCarom(t));
  const gaps = Array.from({ length: 200 }, (_, i) => i);
  const answers = await Promise.all(gaps.map((gap) => carom.contact({ ...PAIR, b: { x: 2 + gap, y: 0, radius: 1 } })));
  assert.deepEqual(answers.map(({ distance }) => distance - 2), gaps);
});

for (const [name, retryAfter, seconds] of [
  ["in seconds", () => "2", 2],
  ["as a date", () => new Date(Date.now() + 3000).toUTCString(), 2], // a date drops the fraction of its second
  ["not at all", () => "", 1],
]) {
  test(`after a 503 that says when ${name}, it waits and sends the same again`, async (t) => {
    const { url, requests } = await startMock(t, (response, n) => (n ? answer(response) : refuse(response, 503, { "Retry-After": retryAfter() })));
    const { signal } = new AbortController();
    assert.deepEqual(await connect(url).detect(PAIR, { signal }), { colliding: true });
    assert.deepEqual(requests.map(({ body }) => body), [requests[0].body, requests[0].body]);
    assert.ok(requests[1].time - requests[0].time >= 1000 * seconds - 20);
    assert.deepEqual(getEventListeners(signal, "abort"), []);
  });
}

test("it retries only a 503, only so often, and only if the wait is short", async (t) => {
  for (const [code, retryAfter, options, sent] of [
    [503, "0", {}, 4],
    [503, "0", { retries: 1 }, 2],
    [503, "0", { retries: 0 }, 1],
    [503, "61", {}, 1],
    [500, "0", {}, 1],
  ]) {
    const { url, requests } = await startMock(t, (response) => refuse(response, code, { "Retry-After": retryAfter }));
    await assert.rejects(connect(url, options).detect(PAIR), { problem: { status: code, detail: "not now" } });
    assert.equal(requests.length, sent);
  }
});

test("it tries a new connection if the server has closed the kept one, but not if a new one fails", async (t) => {
  const { url, requests } = await startMock(t, (response, n) => (n === 0 || n === 2 ? answer(response) : response.destroy()));
  const carom = connect(url);
  await carom.detect(PAIR);
  assert.deepEqual(await carom.detect(PAIR), { colliding: true });
  await assert.rejects(carom.detect(PAIR), { code: "ECONNRESET" });
  assert.equal(requests.length, 5);
});

for (const [when, respond] of Object.entries({
  "before the answer": () => {},
  "in the middle of the answer": (response) => response.writeHead(200, { "Content-Length": 9 }).write("\xa1"),
  "between tries": (response) => refuse(response, 503, { "Retry-After": "60" }),
})) {
  test(`a signal ends a call ${when}`, { timeout: 20_000 }, async (t) => {
    const reason = new Error("the match is over");
    const never = new AbortController().signal;
    for (const call of [
      (url, signal) => connect(url).detect(PAIR, { signal }),
      (url, signal) => connect(url).version({ signal }),
      (url, signal) => connect(url, { signal }).detect(PAIR),
      (url, signal) => connect(url, { signal }).detect(PAIR, { signal: never }),
      (url, signal) => connect(url, { signal: never }).detect(PAIR, { signal }),
    ]) {
      const controller = new AbortController();
      const { url, requests } = await startMock(t, (response) => {
        respond(response);
        setTimeout(() => controller.abort(reason), 50);
      });
      await assert.rejects(call(url, controller.signal), reason);
      assert.equal(requests.length, 1);
    }
  });
}

test("calls leave nothing on the signals that outlive them", async (t) => {
  const [ofAll, ofCalls] = [new AbortController().signal, new AbortController().signal];
  const carom = connect(await startCarom(t), { signal: ofAll });
  const innards = () => inspect([ofAll, ofCalls], { customInspect: false, depth: Infinity });
  await carom.detect(PAIR, { signal: ofCalls });
  const [before, controllers] = [innards(), queryObjects(AbortController)];
  for (let i = 0; i < 50; i++) await carom.detect(PAIR, { signal: ofCalls });
  assert.equal(innards(), before);
  assert.ok(queryObjects(AbortController) < controllers + 10, "the calls' controllers outlive a garbage collection");
  assert.deepEqual([getEventListeners(ofAll, "abort"), getEventListeners(ofCalls, "abort")], [[], []]);
});

test("one listener ends all the calls of a signal, though others have finished", { timeout: 20_000 }, async (t) => {
  const { url } = await startMock(t, (response, _, request) => request.url === "/v1/detect" && answer(response));
  const [controller, reason] = [new AbortController(), new Error("the match is over")];
  const carom = connect(url, { signal: controller.signal });
  const waiting = Array.from({ length: 12 }, () => assert.rejects(carom.contact(PAIR), reason));
  await carom.detect(PAIR);
  assert.equal(getEventListeners(controller.signal, "abort").length, 1);
  controller.abort(reason);
  await Promise.all(waiting);
  await assert.rejects(carom.detect(PAIR), reason);
});

test("what is not Carom's answer gets a clear error", async (t) => {
  const page = (code) => startMock(t, (response) => response.writeHead(code, { "Content-Type": "text/html" }).end("<h1>Hello</h1>"));
  await assert.rejects(connect((await page(502)).url).detect(PAIR), status(502));
  const site = connect((await page(200)).url);
  await assert.rejects(site.detect(PAIR), /not in CBOR/);
  await assert.rejects(site.version(), /no Carom-Version/);
});

test("bad settings are refused at once", () => {
  assert.throws(() => connect("localhost:8080"), /url must start with http/);
  for (const retries of [-1, 1.5, Infinity, "3"]) assert.throws(() => connect("http://127.0.0.1", { retries }), /retries must be a whole number/);
});

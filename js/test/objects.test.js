import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, load } from "carom";
import { startCarom } from "./server.js";

const local = await load();

// Adds a test that runs in process and against a server.
function testBoth(name, check) {
  test(`${name}, in process`, () => check(local));
  test(`${name}, with a server`, async (t) => check(connect(await startCarom(t))));
}

const BALL = Object.freeze({ x: 0, y: 0, radius: 1 });
const IGNORE = { ignoreUnknown: true };

// Returns where a body is after a second.
const xAfter = async (carom, body, options) => (await carom.step({ bodies: [body], dt: 1 }, options)).bodies[0].x;

const refusedAt = (pointer) => (error) => {
  assert.deepEqual([error.name, error.problem?.status, error.problem?.errors[0].pointer], ["CaromError", 422, pointer]);
  assert.ok(error.message.startsWith(pointer), error.message);
  return true;
};

class Ball {
  x = 0;
  y = 0;
  radius = 1;
  #vx = 4;
  get vx() {
    return this.#vx;
  }
  get bounds() {
    throw new Error("this is a field of a scene, not of a body");
  }
  spin() {}
}

class BackedBall extends Ball {
  _vx = 2;
  get vx() {
    return 2 * this._vx;
  }
}

testBoth("getters and inherited fields are read", async (carom) => {
  for (const body of [
    new Ball(),
    new (class extends Ball {})(),
    new BackedBall(),
    Object.create({ ...BALL, vx: 4 }),
    Object.assign(Object.create({ ...BALL, vx: 9 }), { vx: 4 }),
    Object.assign(Object.create(null), BALL, { VX: 4 }),
    Object.assign(Object.create({ ...BALL, vx: 4, max_speed: 1 }), { maxSpeed: 9 }),
    new Map(Object.entries({ ...BALL, vx: 4 })),
  ]) {
    for (const options of [{}, IGNORE]) assert.equal(await xAfter(carom, body, options), 4);
  }
});

testBoth("they are read at any depth, and in camelCase", async (carom) => {
  const table = { columns: ["x", "y"], data: new Float64Array(2) };
  const expected = await carom.step({ body_table: { ...table, defaults: { radius: 1, max_speed: 3 } }, gravity: { x: 8, y: 0 }, dt: 1 });
  const bodyTable = { ...table, defaults: Object.create({ radius: 1, maxSpeed: 3 }) };
  assert.deepEqual(await carom.step(Object.create({ bodyTable, gravity: Object.create({ x: 8, y: 0 }), dt: 1 })), expected);
});

testBoth("a list may be any iterable", async (carom) => {
  const balls = new Set([new Ball()]);
  for (const bodies of [balls, balls.values()]) assert.equal((await carom.step({ bodies, dt: 1 })).bodies[0].x, 4);
});

testBoth("an unknown key is skipped or named, whatever it holds", async (carom) => {
  for (const body of [{ ...BALL, vx: 4 }, new Ball()]) {
    for (const value of [() => {}, Symbol(), body, { bodies: [body] }]) {
      body.extra = value;
      assert.equal(await xAfter(carom, body, IGNORE), 4);
      await assert.rejects(xAfter(carom, body), refusedAt("/bodies/0/extra"));
      assert.equal(body.extra, value, "the caller's object has changed");
    }
  }
});

testBoth("a field that holds a function or a back-reference is named, and never skipped", async (carom) => {
  for (const body of [{ ...BALL }, Object.create(BALL)]) {
    for (const value of [() => 4, Symbol(), body, [body]]) {
      body.vx = value;
      for (const options of [{}, IGNORE]) await assert.rejects(xAfter(carom, body, options), refusedAt("/bodies/0/vx"));
    }
  }
});

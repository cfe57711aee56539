import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
after(() => browser.close());

// Runs the carom on the PATH behind a proxy that strips a path prefix, and returns its address.
// Before the flags may come a network, as in serve(t, { delay: 150 }, "--api-key", "sesame"). Its delay
// adds that many milliseconds to each round trip to the API. A test may change it as it goes, and
// Infinity holds requests until it is lowered. NETWORK_DELAY gives a delay to the tests that set none.
export async function serve(t, ...flags) {
  const network = typeof flags[0] === "object" ? flags.shift() : { delay: Number(process.env.NETWORK_DELAY ?? 0) };
  const server = spawn("carom", ["--addr", "127.0.0.1:0", ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  const [line] = await once(server.stderr, "data");
  const port = /127\.0\.0\.1:(\d+)/.exec(line)[1];
  server.stderr.resume();

  const proxy = createServer(async (incoming, outgoing) => {
    const path = /^\/prefix(\/.*)/.exec(incoming.url)?.[1];
    if (!path) return void outgoing.writeHead(404).end();
    const arrived = performance.now();
    while (path.startsWith("/v1/") && performance.now() - arrived < network.delay) {
      await sleep(5);
      if (outgoing.destroyed) return;
    }
    const forward = request({ host: "127.0.0.1", port, path, method: incoming.method, headers: incoming.headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forward.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    proxy.close().closeAllConnections();
    server.kill("SIGKILL");
  });
  return `http://127.0.0.1:${proxy.address().port}/prefix/`;
}

// Runs check on a page. It fails on a request to another origin, or a console error that is not expected.
export async function visit(url, check, { expected, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && !expected?.test(message.text()) && faults.push(message.text()));
  page.on("request", (r) => /^http/.test(r.url()) && new URL(r.url()).origin !== new URL(url).origin && faults.push(r.url()));
  try {
    await page.goto(url);
    await check(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after } from "node:test";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
after(() => browser.close());

// Runs the carom on the PATH behind a proxy that strips a path prefix, and returns its address.
export async function serve(t, ...flags) {
  const server = spawn("carom", ["--addr", "127.0.0.1:0", ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  const [line] = await once(server.stderr, "data");
  const port = /127\.0\.0\.1:(\d+)/.exec(line)[1];
  server.stderr.resume();

  const proxy = createServer((incoming, outgoing) => {
    const path = /^\/prefix(\/.*)/.exec(incoming.url)?.[1];
    if (!path) return void outgoing.writeHead(404).end();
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

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

// Runs the carom on the PATH until the test ends, and returns its address.
export async function startCarom(t, ...flags) {
  const server = spawn("carom", ["--addr", "127.0.0.1:0", ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => server.kill("SIGKILL"));
  const [log] = await once(server.stderr, "data");
  server.stderr.resume();
  return /http:\/\/127\.0\.0\.1:\d+/.exec(log)[0];
}

// Serves by a function until the test ends. It returns its address, and a list that fills with the requests.
export async function startMock(t, respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, socket: request.socket, body: await buffer(request), time: performance.now() });
    respond(response, requests.length - 1, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

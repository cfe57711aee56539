import { connect, load } from "carom";
import { playAll } from "./scenes.js";

const violations = [];
addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));

function inWorker() {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: ({ message }) => reject(new Error(message)) }));
}

async function tryOut(carom) {
  const refusal = await carom.detect({ a: { x: 0, y: 0, radius: -1 } }).catch(({ problem }) => problem);
  return { refusal, version: await carom.version(), played: await playAll(carom) };
}

window.run = async (url, apiKey) => ({
  loaded: await tryOut(await load()),
  connected: await tryOut(connect(url, { apiKey })),
  inWorker: await inWorker(),
  misplaced: await load({ wasm: "/elsewhere.wasm" }).catch(String),
  violations,
});

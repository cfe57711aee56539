// Serves the page. Only the files listed here can be fetched.

import { readFile } from "node:fs/promises";
import { extname } from "node:path";

const PAGE = ["style.css", "icon.svg", "main.js", "clock.js", "controls.js", "link.js", "prediction.js", "rules.js", "view.js"];
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml", ".js": "text/javascript", ".wasm": "application/wasm" };

const publicFolder = new URL("../public/", import.meta.url);
const files = new Map(PAGE.map((name) => [`/${name}`, new URL(name, publicFolder)]))
  .set("/", new URL("index.html", publicFolder))
  .set("/carom/carom.js", new URL(import.meta.resolve("carom/carom.js"))) // the build for browsers, which finds the module beside itself
  .set("/carom/carom.wasm", new URL(import.meta.resolve("carom/carom.wasm")));

/** @type {import("node:http").RequestListener} */
export async function serveFile({ url = "" }, response) {
  const file = files.get(url.split("?")[0]);
  const bytes = file && (await readFile(file).catch(console.error));
  if (bytes) response.writeHead(200, { "Content-Type": TYPES[extname(file.pathname)] }).end(bytes);
  else response.writeHead(404).end();
}

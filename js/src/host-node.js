// Files and HTTP in Node, whose fetch would take longer than many a step does.
import { Buffer } from "node:buffer";
import http from "node:http";
import https from "node:https";

export { readFile as read } from "node:fs/promises";

/**
 * Node's own agents keep connections open, and let a process end when they are idle.
 * @type {typeof import("./host-web.js").send}
 */
export function send(url, message) {
  const { method, headers, body, signal } = message;
  return new Promise((resolve, reject) => {
    /** @param {Error} error */
    const fail = (error) => reject(signal?.aborted ? signal.reason : error);
    const request = (url.protocol === "https:" ? https : http).request(url, { method, headers, signal }, (response) => {
      /** @type {Buffer[]} */
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("error", fail);
      response.on("end", () => {
        const { statusCode = 0, statusMessage = "" } = response;
        resolve({ status: statusCode, statusText: statusMessage, header: (name) => response.headers[name]?.toString(), body: Buffer.concat(chunks) });
      });
    });
    request.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
      // A server may close a kept connection just as it is used. Browsers try a new one too.
      if (request.reusedSocket && (error.code === "ECONNRESET" || error.code === "EPIPE")) resolve(send(url, message));
      else fail(error);
    });
    request.end(body);
  });
}

// Files and HTTP in a browser or a worker.

/**
 * @typedef {object} Message
 * @property {string} [method]
 * @property {Record<string, string>} [headers]
 * @property {Uint8Array<ArrayBuffer>} [body]
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} Reply
 * @property {number} status
 * @property {string} statusText
 * @property {(lowerCaseName: string) => string | undefined} header
 * @property {Uint8Array} body
 */

/**
 * @param {URL} url
 * @param {Message} message
 * @returns {Promise<Reply>}
 */
export async function send(url, message) {
  const response = await fetch(url, message);
  const { status, statusText, headers } = response;
  return { status, statusText, header: (name) => headers.get(name) ?? undefined, body: new Uint8Array(await response.arrayBuffer()) };
}

/**
 * @param {string | URL} url
 * @returns {Promise<Uint8Array>}
 */
export async function read(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}; tell load where carom.wasm is with the option wasm`);
  return new Uint8Array(await response.arrayBuffer());
}

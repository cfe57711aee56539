import { Client } from "undici";

/** One kept connection to a route. It uses undici's dispatch, which makes no stream for an answer. */
export class Connection {
  #client;
  #options;

  /**
   * @param {string} url
   * @param {string} type the media type of the bodies and of the answers
   */
  constructor(url, type) {
    const { origin, pathname } = new URL(url);
    this.#client = new Client(origin);
    this.#options = { path: pathname, headers: { "content-type": type } };
  }

  /**
   * @param {string | Uint8Array} body
   * @returns {Promise<Buffer>}
   */
  post(body) {
    return new Promise((resolve, reject) => {
      /** @type {Buffer[]} */
      const chunks = [];
      let status = 0;
      this.#client.dispatch({ ...this.#options, method: "POST", body }, {
        onConnect() {},
        onHeaders(code) {
          status = code;
          return true;
        },
        onData(chunk) {
          chunks.push(chunk);
          return true;
        },
        onComplete() {
          if (status === 200) resolve(Buffer.concat(chunks));
          else reject(new Error(`status ${status}`));
        },
        onError: reject,
      });
    });
  }

  close() {
    void this.#client.close();
  }
}

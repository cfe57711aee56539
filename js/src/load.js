/** @import { CallOptions } from "./carom.js" */
import { read } from "#host";
import { decode, encode } from "./cbor.js";
import { CaromError } from "./error.js";
import { Instance } from "./instance.js";
import { methodsOf } from "./routes.js";

/** @type {typeof import("./carom.js").load} */
export async function load({ wasm = new URL("./carom.wasm", import.meta.url) } = {}) { // bundlers know this form
  // Compiling from a stream would need the server to send a certain Content-Type.
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await read(wasm) : wasm;
  const module = await WebAssembly.compile(/** @type {BufferSource} */ (bytes));

  /** @type {Instance | undefined} */
  let idle = await Instance.start(module);
  const version = idle.version();

  /** @type {(route: string, request: object, options: CallOptions) => any} */
  function call(route, request, { ignoreUnknown = false, signal }) {
    signal?.throwIfAborted();
    const input = encode(route, request);
    // If the host's stack or memory runs out in mid-call, the instance is never put back.
    const instance = idle ?? Instance.startSync(module);
    idle = undefined;
    const { answered, output } = instance.call(route, input, ignoreUnknown);
    idle = instance;
    if (!answered) throw new CaromError(decode(output));
    return decode(output);
  }

  return {
    ...methodsOf(async (route, request, options) => call(route, request, options)),
    async version({ signal } = {}) {
      signal?.throwIfAborted();
      return version;
    },
    sync: { ...methodsOf(call), version: () => version },
  };
}

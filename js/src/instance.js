import { wasi } from "./wasi.js";

/**
 * What cmd/carom-wasm exports.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} reserve
 * @property {(routeSize: number, ignoreUnknown: boolean) => number} call
 * @property {() => void} version
 * @property {() => number} outputAddress
 * @property {() => number} outputSize
 */

const utf8 = new TextEncoder();

/** A running module, with a memory of its own. */
export class Instance {
  /** @type {Exports} */
  #go;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi(() => this.#go.memory.buffer) });
    this.#go = /** @type {Exports} */ (exports);
    this.#go._initialize();
  }

  /**
   * @param {string} route in ASCII
   * @param {Uint8Array} request
   * @param {boolean} ignoreUnknown
   * @returns {{ answered: boolean, output: Uint8Array }} an answer or a problem, which holds until the next call
   */
  call(route, request, ignoreUnknown) {
    const size = route.length + request.length;
    const input = this.#bytes(this.#go.reserve(size), size);
    utf8.encodeInto(route, input);
    input.set(request, route.length);
    return { answered: this.#go.call(route.length, ignoreUnknown) !== 0, output: this.#output() };
  }

  version() {
    this.#go.version();
    return new TextDecoder().decode(this.#output());
  }

  #output() {
    return this.#bytes(this.#go.outputAddress(), this.#go.outputSize());
  }

  /**
   * @param {number} address which arrives as a signed number
   * @param {number} size
   */
  #bytes(address, size) {
    return new Uint8Array(this.#go.memory.buffer, address >>> 0, size);
  }
}

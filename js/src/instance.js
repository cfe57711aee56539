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

/** @type {(started: () => WebAssembly.Instance) => WebAssembly.Imports} */
const importsOf = (started) => ({ wasi_snapshot_preview1: wasi(() => /** @type {Exports} */ (started().exports).memory.buffer) });

/** A running module, with a memory of its own. */
export class Instance {
  /** @type {Exports} */
  #go;

  /**
   * Starts a module of any size. Chromium's main thread cannot start one of over 8 MB synchronously.
   * @param {WebAssembly.Module} module
   * @returns {Promise<Instance>}
   */
  static async start(module) {
    /** @type {WebAssembly.Instance} */
    const started = await WebAssembly.instantiate(module, importsOf(() => started));
    return new Instance(started);
  }

  /**
   * @param {WebAssembly.Module} module
   * @returns {Instance}
   */
  static startSync(module) {
    /** @type {WebAssembly.Instance} */
    const started = new WebAssembly.Instance(module, importsOf(() => started));
    return new Instance(started);
  }

  /** @param {WebAssembly.Instance} started */
  constructor({ exports }) {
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

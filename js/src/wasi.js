// Go's runtime asks its host for a few WASI calls. Carom has no use for files, arguments or waiting,
// so these are all that it needs, and they work wherever JavaScript does.

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;

/**
 * @param {() => ArrayBuffer} memory the module's, which is replaced when it grows
 * @returns {WebAssembly.ModuleImports}
 */
export function wasi(memory) {
  // An address arrives as a signed number.
  /** @type {(address: number) => DataView} */
  const at = (address) => new DataView(memory(), address >>> 0);
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(memory(), address >>> 0, length);

  /** @type {(...addresses: number[]) => number} */
  function none(...counts) {
    for (const count of counts) at(count).setUint32(0, 0, true);
    return SUCCESS;
  }
  const nothing = () => SUCCESS;
  const noFiles = () => BAD_DESCRIPTOR;

  let lastWords = ""; // the runtime writes only to say why it cannot go on

  return {
    args_sizes_get: none,
    args_get: nothing,
    environ_sizes_get: none,
    environ_get: nothing,
    sched_yield: nothing,
    fd_close: noFiles,
    fd_fdstat_get: noFiles,
    fd_fdstat_set_flags: noFiles,
    fd_prestat_get: noFiles,
    fd_prestat_dir_name: noFiles,

    /** @type {(subscriptions: number, events: number, count: number, happened: number) => number} */
    poll_oneoff: (_subscriptions, _events, _count, happened) => none(happened),

    /** @type {(clock: number, precision: bigint, time: number) => number} */
    clock_time_get(_clock, _precision, time) {
      at(time).setBigUint64(0, BigInt(Math.round((performance.timeOrigin + performance.now()) * 1e6)), true);
      return SUCCESS;
    },

    /** @type {(address: number, length: number) => number} */
    random_get(address, length) {
      crypto.getRandomValues(bytesAt(address, length));
      return SUCCESS;
    },

    /** @type {(descriptor: number, parts: number, count: number, written: number) => number} */
    fd_write(_descriptor, parts, _count, written) {
      const length = at(parts).getUint32(4, true); // Go passes one part at a time
      lastWords += new TextDecoder().decode(bytesAt(at(parts).getUint32(0, true), length));
      at(written).setUint32(0, length, true);
      return SUCCESS;
    },

    proc_exit() {
      throw new WebAssembly.RuntimeError(lastWords);
    },
  };
}

// In Node, AbortSignal.any leaves a record of each call on a signal for as long as that signal lives.

/**
 * The calls under way that each signal would end. They share one listener, since Node warns of more than ten.
 * @type {WeakMap<AbortSignal, Set<AbortController>>}
 */
const followers = new WeakMap();

/** @this {AbortSignal} */
function relay() {
  for (const controller of followers.get(this) ?? []) controller.abort(this.reason);
}

/**
 * Runs a task with a signal that follows all of the given ones, and leaves nothing on them afterwards.
 * @template Result
 * @param {(AbortSignal | undefined)[]} signals
 * @param {(signal?: AbortSignal) => Promise<Result>} task
 */
export async function withSignals(signals, task) {
  const given = signals.filter((signal) => !!signal);
  if (given.length === 0) return task();
  for (const signal of given) signal.throwIfAborted();

  const controller = new AbortController();
  for (const signal of given) {
    followers.set(signal, (followers.get(signal) ?? new Set()).add(controller));
    signal.addEventListener("abort", relay);
  }
  try {
    return await task(controller.signal);
  } finally {
    for (const signal of given) {
      const others = followers.get(signal);
      others?.delete(controller);
      if (!others?.size) signal.removeEventListener("abort", relay);
    }
  }
}

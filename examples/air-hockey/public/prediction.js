// Prediction and rollback.

/** @import { SyncCarom } from "carom" */
/** @import { Point, Seat, State } from "../types.js" */
import { HOMES, identical, MAX_AHEAD, nextState, stepRequest } from "./rules.js";

export class Prediction {
  confirmations = 0;
  rollbacks = 0;
  #carom;
  /** The server's last state, and then one predicted state for each tick after it. */
  #history;
  /**
   * This player's target on each tick after the server's last. A rollback keeps them, to play them again.
   * @type {(Point | null)[]}
   */
  #ownTargets = [];

  /**
   * @param {SyncCarom} carom
   * @param {Seat | null} seat none for a watcher
   * @param {State} state from the server
   */
  constructor(carom, seat, state) {
    this.#carom = carom;
    this.#history = [state];
    this.seat = seat;
    /** Where this player's mallet heads, from `nextTick` on. */
    this.target = seat === null ? null : HOMES[seat];
  }

  get confirmed() {
    return this.#history[0];
  }

  get present() {
    return this.#history[this.#history.length - 1];
  }

  /** The first tick that the player has not seen yet. */
  get nextTick() {
    return this.confirmed.tick + this.#ownTargets.length + 1;
  }

  /**
   * Replays whatever a rollback has undone, and then plays on to this tick.
   * @param {number} tick
   */
  advanceTo(tick) {
    const last = Math.min(Math.max(tick, this.nextTick - 1), this.confirmed.tick + MAX_AHEAD);
    while (this.present.tick < last) this.#predict();
  }

  /** @param {State} truth the server's next state */
  reconcile(truth) {
    if (this.present.tick < truth.tick) this.#predict(); // as in a hidden tab, which gets messages but no frames
    this.#history.shift();
    this.#ownTargets.shift();
    if (identical(this.#history[0], truth)) {
      this.confirmations++;
    } else {
      // Every later state grew from a wrong one. The replay waits for the next frame, because a
      // slow device that replayed for every message would fall ever further behind.
      this.#history = [truth];
      this.rollbacks++;
    }
  }

  /** Plays one tick as the server will, with one guess: that the opponent's target has not changed. */
  #predict() {
    const state = this.present;
    const ownTarget = (this.#ownTargets[state.tick - this.confirmed.tick] ??= this.target);
    const targets = state.targets.map((target, seat) => (seat === this.seat ? ownTarget : target));
    this.#history.push(nextState(state, targets, this.#carom.step(stepRequest(state, targets))));
  }
}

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
   * @param {SyncCarom} carom
   * @param {Seat | null} seat none for a watcher
   * @param {State} state from the server
   */
  constructor(carom, seat, state) {
    this.#carom = carom;
    this.#history = [state];
    this.seat = seat;
    /** Where this player's mallet heads, from the next predicted tick on. */
    this.target = seat === null ? null : HOMES[seat];
  }

  get confirmed() {
    return this.#history[0];
  }

  get present() {
    return this.#history[this.#history.length - 1];
  }

  /** @param {number} tick */
  advanceTo(tick) {
    const last = Math.min(tick, this.confirmed.tick + MAX_AHEAD);
    while (this.present.tick < last) this.#predict(this.target);
  }

  /** @param {State} truth the server's next state */
  reconcile(truth) {
    this.advanceTo(truth.tick); // a hidden tab gets messages but no frames, so it may not be there yet
    this.#history.shift();
    const [predicted, ...later] = this.#history;
    if (identical(predicted, truth)) {
      this.confirmations++;
      return;
    }
    // Every later state grew from a wrong one. Play them again from the truth, with this player's own inputs.
    this.rollbacks++;
    this.#history = [truth];
    for (const { targets } of later) this.#predict(this.seat === null ? null : targets[this.seat]);
  }

  /**
   * Plays one tick as the server will, with one guess: that the opponent's target has not changed.
   * @param {Point | null} ownTarget
   */
  #predict(ownTarget) {
    const state = this.present;
    const targets = state.targets.map((target, seat) => (seat === this.seat ? ownTarget : target));
    this.#history.push(nextState(state, targets, this.#carom.step(stepRequest(state, targets))));
  }
}

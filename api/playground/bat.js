/** @import {Vector} from "./types.js" */

/** @typedef {{from: Vector, to: Vector}} Swipe */

/** Gathers a pointer's movements into one swipe for each frame. */
export class Bat {
  /** @type {Vector | undefined} where it is, unless it is off the stage */
  place;
  /** @type {Swipe | undefined} */
  #pending;
  // Whether the pending swipe leads to the present place. A finger that lands anew has not swept the way there.
  #joined = false;

  /** @param {Vector} to */
  move(to) {
    if (this.#pending && this.#joined) {
      this.#pending.to = to;
    } else if (this.place && !this.#pending) {
      this.#pending = { from: this.place, to };
      this.#joined = true;
    }
    this.place = to;
  }

  /** Takes it off the stage. What it has swept so far still counts. */
  lift() {
    this.place = undefined;
    this.#joined = false;
  }

  get moved() {
    return this.#pending !== undefined;
  }

  /** Returns the path since the last call, which has no length if the bat is held still. */
  takeSwipe() {
    const swipe = this.#pending ?? (this.place && { from: this.place, to: this.place });
    this.#pending = undefined;
    return swipe;
  }
}

import { TICK_MS } from "./rules.js";

/** An input that arrives early just waits, but a late one causes a rollback. */
const SPARE_TICKS = 3;
const EASING = 0.1;

/**
 * Says which tick the page should show. The server's last state is half a round trip old, and an input
 * takes the other half to get there. So the page leads that state by a whole round trip.
 */
export class Clock {
  #tick = 0;

  /**
   * @param {number} elapsed milliseconds since the last call
   * @param {number} serverTick
   * @param {number} roundTrip in milliseconds
   */
  advance(elapsed, serverTick, roundTrip) {
    const ideal = serverTick + roundTrip / TICK_MS + SPARE_TICKS;
    this.#tick += elapsed / TICK_MS;
    // States arrive unevenly, so ease toward the ideal. Jump only after a break, such as a hidden tab.
    const error = ideal - this.#tick;
    this.#tick += Math.abs(error) > 20 ? error : error * EASING;
    return Math.round(this.#tick);
  }
}

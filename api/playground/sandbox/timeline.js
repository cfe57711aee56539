/** @import {Moment} from "./types.js" */

const MOST_MOMENTS = 1200;
// Each moment holds its own bodies, so a large scene keeps fewer moments.
const MOST_ITEMS = 300_000;

/** The latest moments of a run, and which of them is on show. */
export class Timeline {
  index = 0;

  /** @param {Moment} first */
  constructor(first) {
    this.moments = [first];
  }

  get now() {
    return this.moments[this.index];
  }

  /**
   * Puts a moment after the one on show, in place of whatever followed it.
   * @param {Moment} moment
   */
  add(moment) {
    const { bodies, walls = [], polygons = [] } = moment.scene;
    const items = polygons.reduce((sum, { points }) => sum + points.length, bodies.length + walls.length);
    const room = Math.max(2, Math.min(MOST_MOMENTS, Math.floor(MOST_ITEMS / items)));
    this.moments = [...this.moments.slice(0, this.index + 1), moment].slice(-room);
    this.index = this.moments.length - 1;
  }

  /**
   * The moments that led up to the one on show.
   * @param {number} steps how far back to go
   */
  recent(steps) {
    return this.moments.slice(0, this.index).filter(({ step }) => step >= this.now.step - steps);
  }
}

// A canvas draws in 32-bit floats, and fails on a scene that is tiny or far from the origin. So the
// stage gets a scene of one size, and a lens converts to it in 64 bits.
import { distance } from "../shared/numbers.js";
import { pointsOf } from "./shapes.js";
/** @import {Vector} from "../shared/types.js" */
/** @import {Bounds, Scene} from "./types.js" */

const SIZE = 1000;

/**
 * Returns the box around all that the scenes hold.
 * @param {Scene[]} scenes
 * @param {Vector[]} points to hold as well
 * @returns {Bounds}
 */
export function extentOf(scenes, points = []) {
  const box = { min_x: Infinity, min_y: Infinity, max_x: -Infinity, max_y: -Infinity };
  /** @type {(at: Vector, radius?: number) => void} */
  const hold = ({ x, y }, radius = 0) => {
    [box.min_x, box.max_x] = [Math.min(box.min_x, x - radius), Math.max(box.max_x, x + radius)];
    [box.min_y, box.max_y] = [Math.min(box.min_y, y - radius), Math.max(box.max_y, y + radius)];
  };
  // Nothing that matters happens outside the bounds, so a long wall or a wide sensor does not shrink the picture.
  if (scenes[0].bounds) return scenes[0].bounds;

  for (const point of points) hold(point);
  for (const { bodies, walls = [], polygons = [], zones = [] } of scenes) {
    for (const body of bodies) if (!body.inactive) hold(body, body.radius);
    for (const wall of walls) for (const point of pointsOf(wall)) hold(point, wall.radius);
    for (const polygon of polygons) for (const point of polygon.points) hold(point, polygon.radius);
    for (const { x, y, radius, pull = 0 } of zones) {
      if (x === undefined || y === undefined) continue;
      hold({ x, y }, radius);
      // A body may go right round a centre that pulls from everywhere.
      if (radius === undefined && pull > 0) for (const body of bodies) hold({ x, y }, distance(body, { x, y }));
    }
  }
  if (box.min_x > box.max_x) hold({ x: 0, y: 0 });
  // Bodies with nothing around them need room to move in.
  const isOpen = !scenes[0].walls?.length && !scenes[0].polygons?.length;
  const room = Math.max(box.max_x - box.min_x, box.max_y - box.min_y) * (isOpen ? 0.25 : 0.03);
  return { min_x: box.min_x - room, min_y: box.min_y - room, max_x: box.max_x + room, max_y: box.max_y + room };
}

/** Maps a box of the scene to a rectangle of the stage that starts at (0, 0). */
export class Lens {
  /** @param {Bounds} box */
  constructor({ min_x, min_y, max_x, max_y }) {
    this.center = { x: (min_x + max_x) / 2, y: (min_y + max_y) / 2 };
    /** The longer side in the scene's units. A lone point has none, and gets one that its coordinates can resolve. */
    this.span = Math.max(max_x - min_x, max_y - min_y) || Math.max(1, Math.abs(min_x), Math.abs(min_y));
    this.width = Math.max(this.length(max_x - min_x), SIZE / 10);
    this.height = Math.max(this.length(max_y - min_y), SIZE / 10);
    this.margin = 0.03 * SIZE;
    /** A round distance between the lines of a grid. */
    this.grid = 10 ** Math.floor(Math.log10(this.span / 4));
  }

  /** @param {number} length in the scene */
  length(length) {
    return (length / this.span) * SIZE;
  }

  /** @type {(at: Vector) => Vector} */
  point = ({ x, y }) => ({ x: this.width / 2 + this.length(x - this.center.x), y: this.height / 2 + this.length(y - this.center.y) });

  /** @type {(onStage: Vector) => Vector} */
  inScene = ({ x, y }) => ({
    x: this.center.x + ((x - this.width / 2) / SIZE) * this.span,
    y: this.center.y + ((y - this.height / 2) / SIZE) * this.span,
  });
}

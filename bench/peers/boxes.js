/** @import { Scene } from "./types.js" */

/** Half the thickness of a side: enough that no body gets through. */
const SIDE = 50;

/**
 * Returns the static boxes that a peer needs for a scene: one outside each side of the bounds, and
 * one for each polygon.
 * @param {Scene} scene
 * @returns {{ x: number, y: number, halfWidth: number, halfHeight: number }[]}
 */
export function staticBoxes({ bounds: { min_x, min_y, max_x, max_y }, polygons = [] }) {
  const upright = { y: (min_y + max_y) / 2, halfWidth: SIDE, halfHeight: (max_y - min_y) / 2 + SIDE };
  const level = { x: (min_x + max_x) / 2, halfWidth: (max_x - min_x) / 2 + SIDE, halfHeight: SIDE };
  return [
    { ...upright, x: min_x - SIDE },
    { ...level, y: min_y - SIDE },
    { ...upright, x: max_x + SIDE },
    { ...level, y: max_y + SIDE },
    ...polygons.map(({ points: [low, , high] }) => ({
      x: (low.x + high.x) / 2,
      y: (low.y + high.y) / 2,
      halfWidth: (high.x - low.x) / 2,
      halfHeight: (high.y - low.y) / 2,
    })),
  ];
}

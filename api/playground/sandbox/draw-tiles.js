// Draws the cells of a layer that are in sight. A layer may have millions.
import { palette } from "../common/palette.js";
/** @import {Pen} from "../common/pen.js" */
/** @import {Lens} from "./lens.js" */
/** @import {Tiles} from "./types.js" */

/** @type {(pen: Pen, lens: Lens, layer: Tiles) => void} */
export function drawTiles(pen, lens, { x = 0, y = 0, size, rows }) {
  const [origin, side] = [lens.point({ x, y }), lens.length(size)];
  const { min, max } = pen.visible;
  /** @type {(at: number, start: number) => number} */
  const cell = (at, start) => Math.max(0, Math.floor((at - start) / side));
  const [firstColumn, lastColumn] = [cell(min.x, origin.x), cell(max.x, origin.x)];
  // Where cells are smaller than a pixel, one row stands for its neighbours, and a gap too small to see is filled.
  const stride = Math.max(1, Math.floor(pen.pixel / side));
  const solidRuns = new RegExp(`#+(?:[^#]{0,${Math.min(stride - 1, 1000)}}#+)*`, "g");

  /** @type {Parameters<Pen["boxes"]>[0]} */
  const boxes = [];
  for (let j = cell(min.y, origin.y); j < rows.length && j <= cell(max.y, origin.y); j += stride) {
    for (const { 0: run, index } of rows[j].slice(firstColumn, lastColumn + 1).matchAll(solidRuns)) {
      boxes.push([origin.x + (firstColumn + index) * side, origin.y + j * side, run.length * side, stride * side]);
    }
  }
  pen.boxes(boxes, { fill: palette.muted });
}

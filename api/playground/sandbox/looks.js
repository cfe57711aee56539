// What the parts of a picture agree on.
import { distance } from "../common/numbers.js";
/** @import {Pen} from "../common/pen.js" */
/** @import {Vector} from "../common/types.js" */

export const SINK_COLOR = "#05070d";
// A browser would work out every dash of a line that is miles long.
export const MOST_DASHED_PIXELS = 2000;

/** @param {{kind?: string}} part */
export const isSolid = ({ kind = "solid" }) => kind === "solid";

/** @type {(pen: Pen, line: Vector[]) => boolean} */
export const canDash = (pen, line) => line.every((point) => distance(line[0], point) < MOST_DASHED_PIXELS * pen.pixel);

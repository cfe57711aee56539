// Chooses the part of the plane that shows a pair and all that was found about it.
import { along, distance } from "./numbers.js";
import { arrowTip } from "./pair-handles.js";
/** @import {Circle, Findings} from "./pair.js" */
/** @import {Body, Vector} from "./types.js" */

/** Where the centres may be. It is always in view. */
export const FIELD = { width: 800, height: 500 };

const MIDDLE = { x: FIELD.width / 2, y: FIELD.height / 2 };
// To show a meeting any further from the middle would shrink the circles to dots.
const FARTHEST = 900;
// Room for a knob or an arrowhead, as a share of the width. On a phone that is 14 pixels.
const PADDING = 0.04;

/**
 * Returns where to draw the bodies as they meet, if that is yet to come. A remote meeting is drawn nearer.
 * @param {Findings} findings
 */
export function meetingOf({ contact, impact }) {
  if (!impact || contact.colliding) return undefined;
  const excess = Math.max(0, 1 - FARTHEST / distance(impact.point, MIDDLE));
  /** @type {<Thing extends Vector>(thing: Thing) => Thing} */
  const shown = (thing) => ({ ...thing, ...along(thing, along(MIDDLE, impact.point, -1), excess) });
  return { a: shown(impact.a), b: shown(impact.b), point: shown(impact.point), truly: excess > 0 ? impact.point : undefined };
}

/**
 * Returns the field, widened to hold whatever lies outside it.
 * @param {Findings} findings
 */
export function frameOf(findings) {
  const { a, b, contact, response } = findings;
  const meeting = meetingOf(findings) ?? findings;
  /** @type {(Circle | Body)[]} */
  const discs = [a, b, meeting.a, meeting.b, { ...b, ...along(b, contact.mtv, 1) }];
  const points = [
    ...discs.flatMap((disc) => [-1, 1].map((side) => along(disc, { x: side, y: side }, disc.radius))),
    arrowTip(a),
    arrowTip(b),
    ...(response ? [arrowTip(response.a, meeting.a), arrowTip(response.b, meeting.b)] : []),
  ];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const padding = PADDING * Math.max(spanOf(xs, FIELD.width, 0).size, (spanOf(ys, FIELD.height, 0).size * FIELD.width) / FIELD.height);
  const [across, down] = [spanOf(xs, FIELD.width, padding), spanOf(ys, FIELD.height, padding)];
  return { x: across.start, y: down.start, width: across.size, height: down.size };
}

/** @type {(values: number[], least: number, padding: number) => {start: number, size: number}} */
function spanOf(values, least, padding) {
  const start = Math.min(0, Math.min(...values) - padding);
  return { start, size: Math.max(least, Math.max(...values) + padding) - start };
}

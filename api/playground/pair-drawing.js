import { along, distance, velocityOf } from "./numbers.js";
import { palette } from "./palette.js";
/** @import {Circle, Findings} from "./pair.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Body, Contact, Vector} from "./types.js" */

/** A velocity is drawn as the distance covered in this time. */
export const ARROW_SECONDS = 0.8;

/** @param {Circle | Body} circle */
export const arrowTip = (circle) => along(circle, velocityOf(circle), ARROW_SECONDS);

/**
 * @param {Pen} pen
 * @param {Pick<Findings, "a" | "b"> & Partial<Findings>} findings
 */
export function drawPair(pen, { a, b, contact, impact, response }) {
  drawGrid(pen);
  const ahead = contact?.colliding ? undefined : impact;
  if (ahead) {
    drawGhost(pen, a, ahead.a, palette.blue);
    drawGhost(pen, b, ahead.b, palette.orange);
    drawPoint(pen, ahead.point);
  }
  drawCircle(pen, a, palette.blue);
  drawCircle(pen, b, palette.orange);
  if (contact) drawContact(pen, a, b, contact);
  if (response) {
    drawAfter(pen, ahead?.a ?? a, response.a, "A after");
    drawAfter(pen, ahead?.b ?? b, response.b, "B after");
  }
  drawName(pen, a, "A", palette.blue);
  drawName(pen, b, "B", palette.orange);
}

/** @param {Pen} pen */
function drawGrid(pen) {
  const [from, to] = [-800, 1600]; // well past the scene, to fill a canvas of any shape
  const style = { stroke: palette.grid, width: 1 };
  for (let at = from; at <= to; at += 50) {
    pen.line([{ x: at, y: from }, { x: at, y: to }], style);
    pen.line([{ x: from, y: at }, { x: to, y: at }], style);
  }
}

/** @type {(pen: Pen, circle: Circle, color: string) => void} */
function drawCircle(pen, circle, color) {
  pen.circle(circle, circle.radius, { fill: color, alpha: 0.18 });
  pen.circle(circle, circle.radius, { stroke: color, width: 2.5 });
  pen.circle(arrowTip(circle), 13 * pen.pixel, { fill: color, alpha: 0.2 });
  pen.arrow(circle, arrowTip(circle), { stroke: color, width: 2.5 });
}

/** @type {(pen: Pen, circle: Circle, name: string, color: string) => void} */
function drawName(pen, circle, name, color) {
  pen.circle(circle, 10 * pen.pixel, { fill: color });
  pen.text(name, circle, { fill: palette.floor });
}

/** @type {(pen: Pen, now: Circle, then: Body, color: string) => void} */
function drawGhost(pen, now, then, color) {
  pen.line([now, then], { stroke: color, dashed: true, alpha: 0.5 });
  pen.circle(then, then.radius, { fill: color, alpha: 0.06 });
  pen.circle(then, then.radius, { stroke: color, dashed: true });
}

/** @type {(pen: Pen, a: Circle, b: Circle, contact: Contact) => void} */
function drawContact(pen, a, b, { colliding, depth, normal, mtv, point, point_a, point_b }) {
  const across = normal.x < 0 ? { x: normal.y, y: -normal.x } : { x: -normal.y, y: normal.x };
  const length = 44 * pen.pixel;
  pen.line([a, b], { stroke: palette.muted, width: 1, alpha: 0.7 });

  // The normal and the MTV lie on the line of centres, so they are drawn clear of it, one on each side.
  const foot = colliding ? along(point, across, -20 * pen.pixel) : point_a;
  pen.arrow(foot, along(foot, normal, length), { stroke: palette.ink });
  drawLabel(pen, "normal", along(along(foot, normal, length / 2), across, (colliding ? -15 : 15) * pen.pixel), palette.ink);
  if (depth > 0) {
    const start = along(b, across, 20 * pen.pixel);
    pen.circle(along(b, mtv, 1), b.radius, { stroke: palette.pink, dashed: true, alpha: 0.7 });
    pen.line([point_a, point_b], { stroke: palette.pink, width: 4 });
    pen.arrow(start, along(start, mtv, 1), { stroke: palette.pink, width: 2.5 });
    drawLabel(pen, "MTV", along(along(start, mtv, 0.5), across, 15 * pen.pixel), palette.pink);
  }
  if (colliding) drawPoint(pen, point);
}

/** @type {(pen: Pen, from: Vector, body: Body, name: string) => void} */
function drawAfter(pen, from, body, name) {
  const tip = along(from, velocityOf(body), ARROW_SECONDS);
  pen.circle(from, 3 * pen.pixel, { fill: palette.green });
  pen.arrow(from, tip, { stroke: palette.green, width: 2.5 });
  drawLabel(pen, name, along(tip, { x: 0, y: tip.y > from.y || distance(from, tip) === 0 ? 1 : -1 }, 16 * pen.pixel), palette.green);
}

/** @type {(pen: Pen, at: Vector) => void} */
function drawPoint(pen, at) {
  pen.circle(at, 5.5 * pen.pixel, { fill: palette.pink, stroke: palette.floor, width: 2 });
}

/** @type {(pen: Pen, text: string, at: Vector, fill: string) => void} */
function drawLabel(pen, text, at, fill) {
  pen.text(text, at, { fill, halo: palette.floor });
}

// Two circles: their contact now, when they will meet, and how they leave.
import { post } from "./client.js";
import { button, legend, row, showReadouts, sliders } from "./controls.js";
import { element } from "./dom.js";
import { fit, prefixed, readFields } from "./link.js";
import { everyFrame } from "./loop.js";
import { along, distance, format, formatVector, velocityOf } from "./numbers.js";
import { ARROW_SECONDS, arrowTip, drawPair } from "./pair-drawing.js";
import { ARROWS, Stage } from "./stage.js";
/** @import {Contact, Impact, Resolution, Vector, View, Visit} from "./types.js" */

/** @typedef {Record<keyof ReturnType<typeof circleFields>, number>} Circle */
/** @typedef {{a: Circle, b: Circle, contact: Contact, impact?: Impact, response?: Resolution}} Findings */

const SHAPE = { width: 800, height: 500 };

const MATERIAL = {
  restitution: { label: "Restitution", initial: 0.9, min: 0, max: 1, step: 0.01 },
  friction: { label: "Friction", initial: 0.2, min: 0, max: 1, step: 0.01 },
};

/** @param {{x: number, y: number, vx: number, vy: number, radius: number, mass: number}} initial */
const circleFields = (initial) => ({
  radius: { label: "Radius", initial: initial.radius, min: 10, max: 160, step: 1 },
  mass: { label: "Mass", initial: initial.mass, min: 0.1, max: 10, step: 0.1 },
  x: { label: "Position x", initial: initial.x, min: 0, max: SHAPE.width, step: 1 },
  y: { label: "Position y", initial: initial.y, min: 0, max: SHAPE.height, step: 1 },
  vx: { label: "Velocity x", initial: initial.vx, min: -300, max: 300, step: 1 },
  vy: { label: "Velocity y", initial: initial.vy, min: -300, max: 300, step: 1 },
});

const A_FIELDS = circleFields({ x: 110, y: 370, vx: 150, vy: -62, radius: 56, mass: 1 });
const B_FIELDS = circleFields({ x: 680, y: 370, vx: -125, vy: -35, radius: 76, mass: 1.3 });

/**
 * @param {Visit} visit
 * @returns {View}
 */
export function startPair({ link, signal }) {
  const a = readFields(link, A_FIELDS, "a.");
  const b = readFields(link, B_FIELDS, "b.");
  const material = readFields(link, MATERIAL);
  const [aSliders, bSliders, materialSliders] = [sliders(A_FIELDS, a), sliders(B_FIELDS, b), sliders(MATERIAL, material)];
  const save = () => ({ ...prefixed(a, "a."), ...prefixed(b, "b."), ...material });

  /** @type {Findings | undefined} */
  let findings;
  let answered = "";
  const stage = new Stage(SHAPE, signal, (pen) => drawPair(pen, findings ?? { a, b }));

  /** @type {(circle: Circle, values: Partial<Circle>) => void} */
  const change = (circle, values) => {
    for (const [name, value] of /** @type {[keyof Circle, number][]} */ (Object.entries(values))) {
      circle[name] = fit(value, A_FIELDS[name]);
    }
    [aSliders, bSliders, materialSliders].forEach((group) => group.refresh());
  };
  handleInput(stage, a, b, change);

  everyFrame(signal, async () => {
    const question = JSON.stringify(save());
    if (question === answered) return;
    findings = await examine({ ...a }, { ...b }, { ...material }, signal);
    answered = question;
    report(findings);
    stage.redraw();
  });

  function reset() {
    const blank = new URLSearchParams();
    Object.assign(material, readFields(blank, MATERIAL));
    change(a, readFields(blank, A_FIELDS));
    change(b, readFields(blank, B_FIELDS));
  }

  report(undefined);
  return {
    hint: "Drag a circle, or the tip of its velocity. Dashed circles show where they meet. Arrow keys move A, or with Shift, B.",
    controls: [
      row(
        element("fieldset", { className: "blue" }, element("legend", {}, "Circle A"), ...aSliders.elements),
        element("fieldset", { className: "orange" }, element("legend", {}, "Circle B"), ...bSliders.elements),
      ),
      row(...materialSliders.elements),
      legend({ green: "Velocity after", pink: "Contact point, depth and MTV" }),
      button("Reset", reset),
    ],
    save,
  };
}

/**
 * Asks for the response now if the circles collide, or else at their impact.
 * @param {Circle} a
 * @param {Circle} b
 * @param {object} material
 * @param {AbortSignal} signal
 * @returns {Promise<Findings>}
 */
async function examine(a, b, material, signal) {
  const contact = await post("v1/contact", { a, b }, signal);
  const { impact } = await post("v1/time-of-impact", { a, b }, signal);
  const ahead = contact.colliding ? undefined : impact;
  const response = await post("v1/resolve", { a: ahead?.a ?? a, b: ahead?.b ?? b, ...material }, signal);
  return { a, b, contact, impact, response: contact.colliding || impact ? response : undefined };
}

/** @param {Findings | undefined} findings */
function report(findings) {
  const { contact, impact, response } = findings ?? {};
  showReadouts({
    State: contact?.state ?? "–",
    Gap: contact ? format(contact.gap) : "–",
    Depth: contact ? format(contact.depth) : "–",
    Normal: contact ? formatVector(contact.normal) : "–",
    MTV: contact ? formatVector(contact.mtv, 1) : "–",
    "Time of impact": impact ? `${format(impact.time)} s` : contact ? "never" : "–",
    Impulse: response ? format(response.impulse, 1) : "–",
    "Velocity of A after": response ? formatVector(velocityOf(response.a), 1) : "–",
    "Velocity of B after": response ? formatVector(velocityOf(response.b), 1) : "–",
    "Spin of A, B after": response ? `${format(response.a.spin)}, ${format(response.b.spin)}` : "–",
  });
}

/**
 * @param {Stage} stage
 * @param {Circle} a
 * @param {Circle} b
 * @param {(circle: Circle, values: Partial<Circle>) => void} change
 */
function handleInput(stage, a, b, change) {
  /**
   * Returns what a drag from here would do, if anything.
   * @param {Vector} at
   * @returns {((to: Vector) => void) | undefined}
   */
  function grip(at) {
    const reach = 18 * stage.pixel;
    // The smaller comes first, so that it can be pulled out of the larger.
    const circles = [a, b].sort((p, q) => p.radius - q.radius);
    const aimed = circles.find((circle) => distance(at, arrowTip(circle)) < Math.min(reach, distance(at, circle)));
    if (aimed) return (to) => change(aimed, { vx: (to.x - aimed.x) / ARROW_SECONDS, vy: (to.y - aimed.y) / ARROW_SECONDS });
    const held = circles.find((circle) => distance(at, circle) < Math.max(reach, circle.radius));
    if (!held) return undefined;
    const offset = along(held, at, -1);
    return (to) => change(held, along(to, offset, 1));
  }

  /** @type {ReturnType<typeof grip>} */
  let drag;
  stage.on("pointerdown", (at) => (drag = grip(at)));
  stage.on("pointermove", (at) => {
    drag?.(at);
    stage.canvas.style.cursor = drag ? "grabbing" : grip(at) ? "grab" : "";
  });
  stage.on("pointerup", () => (drag = undefined));
  stage.on("pointercancel", () => (drag = undefined));
  stage.onKey(({ key, shiftKey }) => {
    const [direction, circle] = [ARROWS[key], shiftKey ? b : a];
    if (direction) change(circle, along(circle, direction, 10));
    return Boolean(direction);
  });
}

// Turns a request that the server has accepted, however it was spelt, into a scene that can be drawn and stepped.
/** @import {Body, BodyTable, Scene} from "./types.js" */

/**
 * The server matches keys without regard to case, underscores and dashes.
 * @param {string} key
 */
export const foldKey = (key) => key.toLowerCase().replace(/[_-]/g, "");

// They choose how long a call runs and what its answer looks like. The player chooses those itself.
const CALL_OPTIONS = ["steps", "until_rest", "rest_speed", "stop_mask", "frame_every", "frame_bodies", "answer_columns", "with_contacts"];
const COMPOUND_KEYS = [
  ...CALL_OPTIONS,
  ...["body_table", "event_types", "bounce_threshold", "separation_speed", "max_speed", "kick_speed", "belt_speed", "one_way"],
  ...["inverse_square", "min_x", "min_y", "max_x", "max_y", "corner_radius"],
];
const SPELLINGS = new Map(COMPOUND_KEYS.map((key) => [foldKey(key), key]));
const FLAGS = ["immovable", "inactive", "fragile"];
const KINDS = ["solid", "sensor", "sink"];

/** @param {string} key */
const spell = (key) => SPELLINGS.get(foldKey(key)) ?? foldKey(key);

/**
 * @param {any} value
 * @returns {any}
 */
function tidy(value) {
  if (Array.isArray(value)) return value.map(tidy);
  if (value === null || typeof value !== "object") return value;
  const given = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(given.map(([key, item]) => [spell(key), tidy(item)]));
}

/**
 * @param {BodyTable} table
 * @returns {Body[]}
 */
function unpack({ columns, data, defaults }) {
  const cells = new DataView(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)).buffer);
  const names = columns.map(spell);
  return Array.from({ length: cells.byteLength / 8 / names.length }, (_, row) => {
    const fields = names.map((name, column) => {
      const cell = cells.getFloat64(8 * (row * names.length + column), true);
      return [name, name === "kind" ? KINDS[cell] : FLAGS.includes(name) ? cell !== 0 : cell];
    });
    return { ...defaults, ...Object.fromEntries(fields) };
  });
}

/**
 * The bodies of a request or an answer, in whichever form it has them.
 * @param {{bodies?: Body[], body_table?: BodyTable}} holder
 */
export const bodiesOf = ({ bodies = [], body_table }) => (body_table && bodies.length === 0 ? unpack(body_table) : bodies);

/**
 * @param {object} request
 * @returns {Scene}
 */
export function sceneOf(request) {
  const scene = tidy(request);
  scene.bodies = bodiesOf(scene);
  for (const key of [...CALL_OPTIONS, "body_table"]) delete scene[key];
  return scene;
}

/**
 * Writes a request with one line for each option, and for each item of a list.
 * @param {object} request
 */
export function layOut(request) {
  /** @param {unknown} value */
  const line = (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  const fields = Object.entries(request).map(([key, value]) => {
    const isList = Array.isArray(value) && typeof value[0] === "object";
    return `  ${JSON.stringify(key)}: ${isList ? `[\n    ${value.map(line).join(",\n    ")}\n  ]` : line(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}`;
}

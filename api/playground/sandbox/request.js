// Turns a request that the server has accepted, however it was spelt, into a scene that can be drawn and stepped.
/** @import {Body, Scene, Table, Wall} from "./types.js" */

/**
 * The server matches keys without regard to case, underscores and dashes.
 * @param {string} key
 */
export const foldKey = (key) => key.toLowerCase().replace(/[_-]/g, "");

// They choose how long a call runs and what its answer looks like. The player chooses those itself.
const CALL_OPTIONS = ["steps", "until_rest", "rest_speed", "stop_mask", "frame_every", "frame_bodies", "answer_columns"];
const COMPOUND_KEYS = [
  ...CALL_OPTIONS,
  ...["body_table", "event_types", "bounce_threshold", "separation_speed", "max_speed", "kick_speed", "belt_speed", "one_way"],
  ...["inverse_square", "min_x", "min_y", "max_x", "max_y", "corner_radius", "with_contacts", "wall_table", "event_mask"],
  ...["restitution_rule", "friction_rule", "fixed_spin", "roll_x", "roll_y", "min_length", "max_length", "half_angle", "sight_mask"],
];
const SPELLINGS = new Map(COMPOUND_KEYS.map((key) => [foldKey(key), key]));
const FLAGS = ["immovable", "inactive", "fragile", "fixed_spin", "one_way"];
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
 * @param {Table} table
 * @returns {any[]}
 */
function unpack({ columns, data, defaults }) {
  const cells = new DataView(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)).buffer);
  const names = columns.map(spell);
  return Array.from({ length: cells.byteLength / 8 / names.length }, (_, row) => {
    const fields = names.map((name, column) => {
      const cell = cells.getFloat64(8 * (row * names.length + column), true);
      return [name, name === "kind" ? KINDS[cell] : FLAGS.includes(name) ? cell !== 0 : cell];
    });
    const { "pivot.x": x, "pivot.y": y, ...item } = { ...defaults, ...Object.fromEntries(fields) };
    return x === undefined && y === undefined ? item : { ...item, pivot: { x: 0, y: 0, ...item.pivot, ...(x !== undefined && { x }), ...(y !== undefined && { y }) } };
  });
}

/**
 * The bodies of a request or an answer, in whichever form it has them.
 * @param {{bodies?: Body[], body_table?: Table}} holder
 * @returns {Body[]}
 */
export const bodiesOf = ({ bodies = [], body_table }) => (body_table && bodies.length === 0 ? unpack(body_table) : bodies);

/** @type {(holder: {walls?: Wall[], wall_table?: Table}) => Wall[] | undefined} */
export const wallsOf = ({ walls, wall_table }) => (wall_table && !walls?.length ? unpack(wall_table) : walls);

/**
 * @param {object} request
 * @returns {Scene}
 */
export function sceneOf(request) {
  const scene = tidy(request);
  scene.bodies = bodiesOf(scene);
  scene.walls = wallsOf(scene);
  for (const key of [...CALL_OPTIONS, "body_table", "wall_table"]) delete scene[key];
  return scene;
}

/**
 * Writes a request with one line for each option, and for each item of a list.
 * @param {object} request
 */
export function layOut(request) {
  /** @param {unknown} value */
  const line = (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  /** @type {(item: any) => string} a layer of tiles reads as a map, with a line for each row */
  const entry = (item) => (Array.isArray(item?.rows) ? line(item).replace(/(?<="rows": \[|", )"[#. ]*"/g, "\n      $&").replaceAll(", \n", ",\n") : line(item));
  const fields = Object.entries(request).map(([key, value]) => {
    const isList = Array.isArray(value) && typeof value[0] === "object";
    return `  ${JSON.stringify(key)}: ${isList ? `[\n    ${value.map(entry).join(",\n    ")}\n  ]` : line(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}`;
}

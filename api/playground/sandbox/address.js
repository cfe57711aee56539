// What the Sandbox puts in a link, and takes from one.
import { PRESETS } from "./presets/index.js";
import { layOut } from "./request.js";
/** @import {Preset, Source} from "./types.js" */

// Once escaped, this stays within what chat programs and mail pass on whole.
const MOST_LINKED_CHARACTERS = 2000;

/** @type {(preset: Preset) => Source} */
export const sourceOf = (preset) => ({ preset, text: layOut(preset.scene()), ignoresUnknown: false });

/**
 * @param {URLSearchParams} link
 * @returns {Source}
 */
export function readSource(link) {
  const preset = PRESETS.find(({ name }) => name === link.get("preset"));
  const text = link.get("scene");
  return text ? { preset, text: unpack(text), ignoresUnknown: link.get("ignore_unknown") === "true" } : sourceOf(preset ?? PRESETS[0]);
}

/**
 * @param {Source} source
 * @returns {Record<string, string>}
 */
export function saveSource({ preset, text, ignoresUnknown }) {
  const settings = { ...(preset && { preset: preset.name }), ...(ignoresUnknown && { ignore_unknown: "true" }) };
  if (preset && text === sourceOf(preset).text) return settings;
  const packed = text.length > 20 * MOST_LINKED_CHARACTERS ? text : pack(text);
  return packed.length > MOST_LINKED_CHARACTERS ? { ...settings, unlinked: "1" } : { ...settings, scene: packed };
}

/**
 * Drops the spaces. A link may have brought text that is not JSON, which is passed on as it came.
 * @param {string} text
 */
function pack(text) {
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return text;
  }
}

/**
 * Lays a packed scene out again. Text that parsing would change is left for its faults to be found.
 * @param {string} text
 */
function unpack(text) {
  try {
    const request = JSON.parse(text);
    return text.startsWith("{") && JSON.stringify(request) === text ? layOut(request) : text;
  } catch {
    return text;
  }
}

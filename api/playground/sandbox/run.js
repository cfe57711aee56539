// Opens a request: has the server judge it, and then sets up what plays and frames it.
import { post } from "../shared/client.js";
import { chooseRoute } from "../shared/inspector.js";
import { hideNotice } from "../shared/notice.js";
import { extentOf, Lens } from "./lens.js";
import { Player } from "./player.js";
import { bodiesOf, sceneOf } from "./request.js";
/** @import {Refusal} from "../shared/client.js" */
/** @import {Answer, Scene, Source} from "./types.js" */

/** @typedef {Awaited<ReturnType<typeof openRun>>} Run */

const ENDINGS = new Map([
  ["rest", "Everything is at rest, so until_rest ends the request here. Play goes on past it."],
  ["event", "An event in stop_mask ends the request here. Play goes on past it."],
]);

/** @type {(scene: Scene, id: string | undefined) => boolean} */
const hasPart = ({ bodies, walls = [] }, id) => id !== undefined && [...bodies, ...walls].some((part) => part.id === id);

/** @type {(ignoresUnknown: boolean, signal: AbortSignal) => (request: object) => Promise<Answer>} */
function poster(ignoresUnknown, signal) {
  const route = /** @type {"v1/scene/step"} */ (`v1/scene/step${ignoresUnknown ? "?ignore_unknown=true" : ""}`);
  chooseRoute(route);
  return async (request) => {
    try {
      return /** @type {Answer} */ (await post(route, request, signal));
    } finally {
      hideNotice(route); // a refusal is shown at its field instead
    }
  };
}

/**
 * The request is first posted just as it was written, so that it gets the refusal that its author would
 * get. The answer also tells how far things travel, and at which step the request would stop.
 * @param {Source} source
 * @param {{signal: AbortSignal, onChange: () => void, onRefusal: (refusal: Refusal) => void}} options
 */
export async function openRun({ text, preset: origin, ignoresUnknown }, options) {
  const postStep = poster(ignoresUnknown, options.signal);
  const request = JSON.parse(text);
  const answer = await postStep(request);
  const scene = sceneOf(request);
  const preset = hasPart(scene, origin?.anchor) ? origin : undefined;
  const rules = preset?.rules?.(options.signal) ?? {};

  const end = { ...scene, bodies: bodiesOf(answer), walls: answer.walls, polygons: answer.polygons };
  const impacts = answer.events.flatMap(({ point }) => point ?? []);
  const lens = new Lens(preset?.frame ?? extentOf([scene, end], impacts));
  const ending = ENDINGS.get(answer.stopped);
  const stopAt = ending ? answer.steps : -1;
  return { preset, rules, lens, ending, stopAt, player: new Player(scene, { ...options, postStep, rules, stopAt }) };
}

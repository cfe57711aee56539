/** @import { CallOptions, Carom } from "./carom.js" */

/** @typedef {Exclude<keyof Carom, "version">} Name */

/** @type {Record<Name, string>} */
const ROUTES = {
  detect: "/v1/detect",
  contact: "/v1/contact",
  resolve: "/v1/resolve",
  timeOfImpact: "/v1/time-of-impact",
  pointer: "/v1/pointer",
  detectBatch: "/v1/detect/batch",
  contactBatch: "/v1/contact/batch",
  resolveBatch: "/v1/resolve/batch",
  timeOfImpactBatch: "/v1/time-of-impact/batch",
  contacts: "/v1/scene/contacts",
  cast: "/v1/scene/cast",
  query: "/v1/scene/query",
  step: "/v1/scene/step",
  stepBatch: "/v1/scene/step/batch",
};

/**
 * Returns a method for each route.
 * @template Answer
 * @param {(route: string, request: object, options: CallOptions) => Answer} call
 */
export function methodsOf(call) {
  /** @type {(route: string) => (request: object, options?: CallOptions) => Answer} */
  const method = (route) => (request, options = {}) => call(route, request, options);
  const methods = Object.entries(ROUTES).map(([name, route]) => [name, method(route)]);
  return /** @type {Record<Name, ReturnType<typeof method>>} */ (Object.fromEntries(methods));
}

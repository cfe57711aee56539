// Posts to the API, and waits out whatever can pass: an outage, an overload, a missing key.
import { showExchange } from "./inspector.js";
import { askForKey, hideNotice, showNotice } from "./notice.js";
import { clamp } from "./numbers.js";
/** @import {Answers, Problem} from "./types.js" */

const TIMEOUT_MS = 15_000;
const RETRY_SECONDS = 1;

// Held in memory alone, so that it reaches no link and no storage.
let apiKey = "";

/** The server has refused the request itself. The notice already says why. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {number} seconds */
export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(answer: Answers[Route]) => boolean} [worthShowing] whether the inspector gets it
 * @returns {Promise<Answers[Route]>}
 */
export async function post(route, request, signal, worthShowing = () => true) {
  const body = JSON.stringify(request);
  for (;;) {
    const started = performance.now();
    const { status, answer, retryAfter } = await send(route, body, signal);
    signal.throwIfAborted();
    if (status !== 200 || worthShowing(answer)) {
      showExchange({ route, body, status, answer, milliseconds: performance.now() - started, needsKey: status === 401 || apiKey !== "" });
    }

    if (status === 200) {
      hideNotice();
      return answer;
    } else if (status === 401) {
      apiKey = await askForKey(apiKey ? "The server did not accept that API key." : "This server wants an API key.", signal);
    } else if (status === 503 || status === 429) {
      const seconds = clamp(retryAfter || RETRY_SECONDS, RETRY_SECONDS, 30);
      showNotice(`The server is busy. Trying again in ${seconds} s.`);
      await sleep(seconds);
    } else if (status === 0 || status === 502 || status === 504) {
      showNotice("The server is unreachable. This page will carry on when it is back.");
      await sleep(RETRY_SECONDS);
    } else {
      const problem = { status, detail: "it gave no reason", ...answer };
      showNotice(`The server refused the request (${status}): ${problem.detail}`);
      throw new Refusal(problem);
    }
  }
}

/**
 * Makes one attempt. Its status is 0 if no whole answer came.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} signal
 */
async function send(route, body, signal) {
  try {
    const response = await fetch(route, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(apiKey && { Authorization: `Bearer ${apiKey}` }) },
      body,
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    // A proxy's error page need not be JSON.
    const answer = await (response.ok ? response.json() : response.json().catch(() => undefined));
    return { status: response.status, answer, retryAfter: Number(response.headers.get("Retry-After")) };
  } catch {
    return { status: 0, answer: undefined, retryAfter: 0 };
  }
}

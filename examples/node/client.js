// One kept connection to Carom, with requests and answers in CBOR.
import { Encoder } from "cbor-x";
import { Client } from "undici";

const BASE = new URL(process.env.CAROM_URL ?? "http://127.0.0.1:8080");

const client = new Client(BASE.origin);
// Without these options cbor-x writes extensions of its own.
const cbor = new Encoder({ useRecords: false, tagUint8Array: false });

/** @typedef {{ stopped: string, impacts: number, body_table: { data: Uint8Array } }} StepAnswer */
/** @typedef {{ detail: string }} Problem */
/** @typedef {{ answer?: StepAnswer, problem?: Problem }} StepResult */

/**
 * @param {string} path
 * @param {object} request
 */
async function post(path, request) {
  const { statusCode, body } = await client.request({
    method: "POST",
    path: BASE.pathname.replace(/\/$/, "") + path,
    headers: { "content-type": "application/cbor" },
    body: cbor.encode(request),
  });
  if (statusCode !== 200) {
    const problem = /** @type {Problem} */ (await body.json());
    console.error(`${statusCode}: ${problem.detail}`);
    process.exit(1);
  }
  return cbor.decode(new Uint8Array(await body.arrayBuffer()));
}

/** @type {(request: object) => Promise<StepAnswer>} */
export const step = (request) => post("/v1/scene/step", request);

/** @type {(request: object) => Promise<{ results: StepResult[] }>} */
export const stepBatch = (request) => post("/v1/scene/step/batch", request);

export const close = () => client.close();

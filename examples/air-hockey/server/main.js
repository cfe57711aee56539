// Starts the game server.

/** @import { AddressInfo } from "node:net" */
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "carom";
import { START, stepRequest } from "../public/rules.js";
import { serveFile } from "./files.js";
import { Match } from "./match.js";
import { acceptSockets } from "./sockets.js";

const caromURL = process.env.CAROM_URL || "http://127.0.0.1:8080";
const port = Number(process.env.PORT || 3000);

const match = await openMatch().catch(quit(`Cannot use Carom at ${caromURL}. Start it, or set CAROM_URL and CAROM_API_KEY`));
const server = createServer(serveFile);
await listen().catch(quit("Cannot listen. Set PORT to a free port"));
acceptSockets(server, match);
console.log(`Air hockey is at http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/`);
await match.run();

async function openMatch() {
  const carom = connect(caromURL, { apiKey: process.env.CAROM_API_KEY });
  const signal = AbortSignal.timeout(5000);
  const version = await carom.version({ signal });
  await carom.step(stepRequest(START, START.targets), { signal }); // version() needs no key, so it cannot find a wrong one
  return new Match(carom, version);
}

async function listen() {
  await once(server.listen(port, "127.0.0.1"), "listening");
}

/** @type {(advice: string) => (error: Error) => never} */
function quit(advice) {
  return (error) => {
    console.error(`${advice} (${error.message}).`);
    process.exit(1);
  };
}

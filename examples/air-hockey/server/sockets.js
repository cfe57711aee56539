// Connects pages to the match, and trusts nothing that they send.

/** @import { WebSocket } from "ws" */
/** @import { PageMessage, ServerMessage } from "../types.js" */
/** @import { Match } from "./match.js" */
import { WebSocketServer } from "ws";

const MAX_MESSAGE_BYTES = 256;
const MAX_UNSENT_BYTES = 1 << 20;
const HEARTBEAT_MS = 15_000;
const POLICY_VIOLATION = 1008;

/**
 * @param {import("node:http").Server} server
 * @param {Match} match
 */
export function acceptSockets(server, match) {
  new WebSocketServer({ server, maxPayload: MAX_MESSAGE_BYTES }).on("connection", (socket, request) => {
    /** @param {ServerMessage} message */
    function send(message) {
      if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
      else socket.send(JSON.stringify(message));
    }
    const client = match.join(send, new URLSearchParams(request.url?.split("?")[1]).get("key"));
    socket.on("close", () => match.leave(client));
    socket.on("error", () => {}); // ws closes the socket itself, as after a frame that is too large
    socket.on("message", (data) => {
      const message = parse(String(data));
      if (message?.type === "ping") send(message);
      else if (!message || !match.schedule(client, message)) socket.close(POLICY_VIOLATION);
    });
    dropWhenSilent(socket);
  });
}

/**
 * Copies the known fields, so that nothing else reaches the other pages.
 * @param {string} text
 * @returns {PageMessage | undefined}
 */
function parse(text) {
  try {
    const { type, sentAt, tick, target } = JSON.parse(text);
    if (type === "ping" && Number.isFinite(sentAt)) return { type, sentAt };
    if (type === "input" && Number.isSafeInteger(tick) && tick > 0 && [target.x, target.y].every(Number.isFinite)) {
      return { type, tick, target: { x: target.x, y: target.y } };
    }
  } catch {
    // It is not JSON, or not an object of this shape.
  }
}

/**
 * Frees the seat of a page that vanished without closing. A browser answers these pings even for a hidden tab.
 * @param {WebSocket} socket
 */
function dropWhenSilent(socket) {
  let answered = true;
  const timer = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, HEARTBEAT_MS);
  socket.on("pong", () => (answered = true)).on("close", () => clearInterval(timer));
}

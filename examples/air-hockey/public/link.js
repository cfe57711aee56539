// The page's connection to the game server, with a delay that the player chooses.

/** @import { PageMessage, Ping, ServerMessage } from "../types.js" */

const PING_INTERVAL_MS = 200;
const RECONNECT_MS = 1000;

export class Link {
  /** The milliseconds to add to a round trip, half in each direction. */
  addedDelay = 0;
  #outgoing = new DelayLine();
  #incoming = new DelayLine();
  #key = keyOfTab();
  #receive;
  #socket;
  /** @type {number[]} */
  #roundTrips = [];

  /** @param {(message: Exclude<ServerMessage, Ping>) => void} receive */
  constructor(receive) {
    this.#receive = receive;
    this.#socket = this.#open();
    setInterval(() => {
      // A hidden tab's timers are slowed, which would spoil the measurement.
      if (!document.hidden) this.send({ type: "ping", sentAt: performance.now() });
    }, PING_INTERVAL_MS);
  }

  get connected() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** The median of the last few, in milliseconds. */
  get roundTrip() {
    return this.#roundTrips.toSorted((a, b) => a - b)[this.#roundTrips.length >> 1] ?? 0;
  }

  /** @param {PageMessage} message */
  send(message) {
    const socket = this.#socket; // a message for one connection must not reach the next
    this.#outgoing.add(this.addedDelay / 2, () => {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    });
  }

  #open() {
    const socket = new WebSocket(new URL(`./?key=${this.#key}`, location.href).href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => this.#incoming.add(this.addedDelay / 2, () => this.#deliver(JSON.parse(data)));
    socket.onclose = () => setTimeout(() => (this.#socket = this.#open()), RECONNECT_MS);
    return socket;
  }

  /** @param {ServerMessage} message */
  #deliver(message) {
    if (message.type === "ping") this.#roundTrips = [...this.#roundTrips.slice(-4), performance.now() - message.sentAt];
    else this.#receive(message);
  }
}

/** Returns a secret that outlasts a reload, by which the server knows this tab again. */
function keyOfTab() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    return (sessionStorage.seatKey ??= fresh);
  } catch {
    return fresh; // storage is blocked, so it outlasts only a lost connection
  }
}

/** Runs actions late, but in order even when the delay shrinks. */
class DelayLine {
  /** @type {{ due: number, action: () => void }[]} */
  #queue = [];

  /**
   * @param {number} delay in milliseconds
   * @param {() => void} action
   */
  add(delay, action) {
    const due = performance.now() + delay;
    this.#queue.push({ due, action });
    if (delay > 0) setTimeout(() => this.#runUntil(due), delay);
    this.#runUntil(performance.now());
  }

  /** @param {number} time */
  #runUntil(time) {
    while (this.#queue[0]?.due <= time) this.#queue.shift()?.action();
  }
}

// The authority. It never rolls back: an input that comes late takes effect late.

/** @import { Carom } from "carom" */
/** @import { Input, Point, Seat, ServerMessage } from "../types.js" */
import { setTimeout as sleep } from "node:timers/promises";
import { HOMES, MAX_AHEAD, nextState, START, stepRequest, TICK_MS } from "../public/rules.js";

const CALL_TIMEOUT_MS = 1000;
const RETRY_MS = 250;
const MAX_CATCH_UP_MS = 100;
/** How long the match waits for a player whose page has gone, as it does in a reload. */
const SEAT_KEPT_MS = 10_000;

/**
 * @typedef {object} Client
 * @property {(message: ServerMessage) => void} send
 * @property {string | null} key by which its page can claim the seat again
 * @property {NodeJS.Timeout} [absence] runs while its seat is kept for it
 * @property {Seat | null} seat
 * @property {Point | null} target
 * @property {Input[]} inputs those whose tick has not come, in order
 */

export class Match {
  #carom;
  #version;
  #state = START;
  /** @type {Client[]} */
  #clients = [];

  /**
   * @param {Carom} carom
   * @param {string} version of that Carom
   */
  constructor(carom, version) {
    this.#carom = carom;
    this.#version = version;
  }

  /**
   * @param {Client["send"]} send
   * @param {Client["key"]} key
   */
  join(send, key) {
    // A duplicated tab has the key of a page that is still here, and is a new client.
    const former = this.#clients.find((client) => client.absence && client.key === key);
    clearTimeout(former?.absence);
    /** @type {Client} */
    const client = { send, key, seat: null, target: null, inputs: [] };
    this.#clients = [...this.#clients.filter((other) => other !== former), client];
    this.#welcome(client, former?.seat ?? [0, 1].find((seat) => !this.#playerIn(seat)) ?? null);
    return client;
  }

  /** @param {Client} client */
  leave(client) {
    if (client.seat === null || !client.key) return this.#remove(client);
    client.send = () => {};
    client.absence = setTimeout(() => this.#remove(client), SEAT_KEPT_MS);
  }

  /**
   * Keeps an input until its tick. Returns false if no honest page could have sent it.
   * @param {Client} client
   * @param {Input} input
   */
  schedule(client, input) {
    if (client.seat === null || input.tick > this.#state.tick + MAX_AHEAD + 1) return false;
    // Only the last input for a tick is kept, and all late ones share a tick, so the list stays short.
    const tick = Math.max(input.tick, this.#state.tick);
    client.inputs = [...client.inputs.filter((earlier) => earlier.tick < tick), { ...input, tick }];
    return true;
  }

  async run() {
    let failing = false;
    for (let due = performance.now(); ; due = Math.max(due + TICK_MS, performance.now() - MAX_CATCH_UP_MS)) {
      if (due > performance.now()) await sleep(due - performance.now());
      try {
        if (this.#clients.some(({ absence }) => absence)) this.#broadcast({ type: "paused" });
        else if (this.#clients.length > 0) await this.#tick();
        else this.#state = START; // the next to come gets a new match
        failing = false;
      } catch (error) { // Carom keeps no state, so the same tick can be tried again
        if (!failing) console.error(`The match waits for Carom: ${error}`);
        failing = true;
        await sleep(RETRY_MS);
      }
    }
  }

  async #tick() {
    const state = this.#state;
    const targets = [0, 1].map((seat) => this.#takeTarget(seat, state.tick + 1));
    const answer = await this.#carom.step(stepRequest(state, targets), { signal: AbortSignal.timeout(CALL_TIMEOUT_MS) });
    this.#state = nextState(state, targets, answer);
    this.#broadcast({ type: "state", state: this.#state });
  }

  /** @param {ServerMessage} message */
  #broadcast(message) {
    for (const client of this.#clients) client.send(message);
  }

  /** @param {Client} client */
  #remove(client) {
    this.#clients = this.#clients.filter((other) => other !== client);
    const watcher = this.#clients.find(({ seat }) => seat === null);
    if (watcher && client.seat !== null) this.#welcome(watcher, client.seat);
  }

  /**
   * @param {Seat} seat
   * @param {number} tick
   */
  #takeTarget(seat, tick) {
    const player = this.#playerIn(seat);
    if (!player) return null;
    while (player.inputs[0]?.tick <= tick) player.target = player.inputs.splice(0, 1)[0].target;
    return player.target;
  }

  /**
   * @param {Client} client
   * @param {Seat | null} seat
   */
  #welcome(client, seat) {
    client.seat = seat;
    client.target = seat === null ? null : HOMES[seat];
    client.send({ type: "welcome", seat, state: this.#state, version: this.#version });
  }

  /** @param {Seat} seat */
  #playerIn(seat) {
    return this.#clients.find((client) => client.seat === seat);
  }
}

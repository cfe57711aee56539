// Turns the mouse, a finger and the arrow keys into a place on the table.

/** @import { Point } from "../types.js" */

/** In centimetres a millisecond. */
const KEY_SPEED = 0.15;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

export class Controls {
  #table;
  /** @type {Point | undefined} */
  #pointer;
  /** @type {Set<string>} */
  #held = new Set();
  /** The slider keeps the arrow keys only for a player who came to it by keyboard. */
  #focusedByPointer = false;

  /** @param {SVGGraphicsElement} table whose own coordinates are those of the rules */
  constructor(table) {
    this.#table = table;
    table.onpointerdown = table.onpointermove = ({ clientX, clientY }) => {
      this.#pointer = this.#fromScreen().transformPoint({ x: clientX, y: clientY });
    };
    addEventListener("pointerdown", () => (this.#focusedByPointer = true));
    addEventListener("keydown", (event) => {
      if (event.key === "Tab") this.#focusedByPointer = false;
      const forSlider = event.target instanceof HTMLInputElement && !this.#focusedByPointer;
      if (!(event.key in ARROWS) || event.altKey || event.metaKey || forSlider) return;
      event.preventDefault();
      this.#held.add(event.key);
    });
    addEventListener("keyup", ({ key }) => this.#held.delete(key));
    addEventListener("blur", () => this.#held.clear());
  }

  /**
   * Returns where the player now wants the mallet, or nothing if that has not changed.
   * @param {Point} target the last one
   * @param {number} elapsed milliseconds since the last call
   * @returns {Point | undefined}
   */
  poll(target, elapsed) {
    let wanted = this.#pointer;
    this.#pointer = undefined;
    for (const key of this.#held) {
      const { x, y } = this.#fromScreen().transformPoint({ ...ARROWS[key], w: 0 }); // the table may be turned
      const scale = (KEY_SPEED * elapsed) / Math.hypot(x, y);
      wanted ??= target;
      wanted = { x: wanted.x + x * scale, y: wanted.y + y * scale };
    }
    return wanted;
  }

  #fromScreen() {
    return DOMMatrix.fromMatrix(this.#table.getScreenCTM() ?? undefined).inverse();
  }
}

import { byId } from "./dom.js";
import { darkScheme } from "./palette.js";
import { Pen } from "./pen.js";
/** @import {Vector} from "./types.js" */

/** Matches a phone held upright. */
export const narrowScreen = matchMedia("(max-width: 680px) and (orientation: portrait)");

/** @type {Record<string, Vector | undefined>} */
export const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/**
 * Gives a canvas one pixel for each of the display's, and returns its context, blank and in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function sharpContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Fits a view's scene, from (0, 0) to (width, height), to the canvas, and hands it input in the scene's units. */
export class Stage {
  canvas = /** @type {HTMLCanvasElement} */ (byId("stage"));
  #drawDue = false;
  #shape;
  #signal;
  #draw;

  /**
   * @param {{width: number, height: number, margin?: number, turns?: boolean}} shape one that turns stands upright on a phone
   * @param {AbortSignal} signal
   * @param {(pen: Pen) => void} draw
   */
  constructor(shape, signal, draw) {
    this.#shape = { margin: 0, turns: false, ...shape };
    this.#signal = signal;
    this.#draw = draw;

    const resize = () => {
      const { width, height } = this.#outline();
      this.canvas.style.aspectRatio = `${width} / ${height}`;
      this.redraw();
    };
    const observer = new ResizeObserver(() => this.redraw());
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    window.addEventListener("resize", resize, { signal });
    darkScheme.addEventListener("change", () => this.redraw(), { signal });
    this.canvas.style.cursor = "";
    resize();
  }

  /** The length of a CSS pixel in the scene. */
  get pixel() {
    const { width, height } = this.#outline();
    return Math.max(width / this.canvas.clientWidth, height / this.canvas.clientHeight);
  }

  /** Draws on the next frame, once however often it is asked. */
  redraw() {
    if (this.#drawDue) return;
    this.#drawDue = true;
    requestAnimationFrame(() => {
      this.#drawDue = false;
      if (this.#signal.aborted) return;
      const context = sharpContext(this.canvas);
      const { a, b, c, d, e, f } = this.#toScreen();
      context.transform(a, b, c, d, e, f);
      this.#draw(new Pen(context, this.pixel, Math.atan2(b, a)));
    });
  }

  /**
   * Listens to the mouse or the first finger. A press holds on to it until it is released.
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel" | "pointerleave"} type
   * @param {(at: Vector) => void} listener
   */
  on(type, listener) {
    /** @param {PointerEvent} event */
    const handle = (event) => {
      if (!event.isPrimary || event.button > 0) return;
      if (type === "pointerdown") this.canvas.setPointerCapture(event.pointerId);
      const { left, top } = this.canvas.getBoundingClientRect();
      const { x, y } = new DOMPoint(event.clientX - left, event.clientY - top).matrixTransform(this.#toScreen().inverse());
      listener({ x, y });
    };
    this.canvas.addEventListener(type, handle, { signal: this.#signal });
  }

  /** @param {(event: KeyboardEvent) => boolean} listener returns whether it used the key */
  onKey(listener) {
    /** @param {KeyboardEvent} event */
    const handle = (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && listener(event)) event.preventDefault();
    };
    this.canvas.addEventListener("keydown", handle, { signal: this.#signal });
  }

  #outline() {
    const { width, height, margin, turns } = this.#shape;
    const turned = turns && narrowScreen.matches;
    return { turned, width: (turned ? height : width) + 2 * margin, height: (turned ? width : height) + 2 * margin };
  }

  #toScreen() {
    return new DOMMatrix()
      .translate(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2)
      .scale(1 / this.pixel)
      .rotate(this.#outline().turned ? -90 : 0)
      .translate(-this.#shape.width / 2, -this.#shape.height / 2);
  }
}

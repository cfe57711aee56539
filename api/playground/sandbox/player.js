// Plays a scene: posts it, keeps what the answer moved, and posts that again.
import { Refusal } from "../shared/client.js";
import { everyFrame } from "../shared/loop.js";
import { clamp } from "../shared/numbers.js";
import { describeEvent, marksOf } from "./events.js";
import { Timeline } from "./timeline.js";
/** @import {Answer, Rules, Scene} from "./types.js" */

// Past this, a slow server gets slow motion, not ever longer requests.
const MOST_FRAMES_PER_CALL = 3;
const MARK_SECONDS = 0.35;
const MOST_MARKS = 80;

/**
 * Steps for each second: real time where dt looks like seconds, and otherwise a pace that can be watched.
 * @param {number} dt
 */
const paceOf = (dt) => (dt < 1e-3 ? 60 : Math.max(1 / dt, 2));

export class Player {
  paused = true;
  speed = 1;
  #stepsDue = 0;
  #singleSteps = 0;
  /** @type {((scene: Scene) => Scene)[]} */
  #edits = [];
  #first;
  #options;

  /**
   * @param {Scene} scene
   * @param {object} options
   * @param {(request: object) => Promise<Answer>} options.postStep
   * @param {Rules} options.rules
   * @param {number} options.stopAt a step to pause at
   * @param {AbortSignal} options.signal
   * @param {() => void} options.onChange
   * @param {(refusal: Refusal) => void} options.onRefusal
   */
  constructor(scene, options) {
    this.#options = options;
    this.#first = { scene, step: 0, impacts: 0, marks: [], lastEvent: "" };
    this.timeline = new Timeline(this.#first);
    this.pace = paceOf(scene.dt);
    /** For how many steps a mark shows. */
    this.markSteps = Math.max(1, MARK_SECONDS * this.pace);
    everyFrame(options.signal, (seconds) => this.#tick(seconds));
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    this.#singleSteps = this.#stepsDue = 0;
    this.#options.onChange();
  }

  stepOnce() {
    if (!this.paused) this.setPaused(true);
    this.#singleSteps++;
  }

  /** @param {number} index of a moment in the timeline */
  seek(index) {
    this.timeline.index = clamp(index, 0, this.timeline.moments.length - 1);
    this.setPaused(true);
  }

  restart() {
    this.timeline = new Timeline(this.#first);
    this.setPaused(this.paused);
  }

  /**
   * Changes the scene between two calls, so that no answer on its way can undo the change.
   * @param {(scene: Scene) => Scene} change
   */
  edit(change) {
    this.#edits.push(change);
  }

  /** @param {number} seconds */
  async #tick(seconds) {
    for (const change of this.#edits.splice(0)) {
      this.timeline.add({ ...this.timeline.now, scene: change(this.timeline.now.scene) });
      this.#options.onChange();
    }
    try {
      const steps = this.#takeSteps(seconds);
      if (steps > 0) await this.#advance(steps);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.setPaused(true);
      this.#options.onRefusal(error);
    }
  }

  /** @param {number} seconds */
  #takeSteps(seconds) {
    if (this.#singleSteps > 0) {
      this.#singleSteps--;
      return 1;
    }
    if (this.paused) return 0;
    const rate = this.pace * this.speed;
    this.#stepsDue = Math.min(this.#stepsDue + seconds * rate, Math.ceil((MOST_FRAMES_PER_CALL * rate) / 60));
    const toStop = this.#options.stopAt - this.timeline.now.step;
    const steps = Math.min(Math.round(this.#stepsDue), toStop > 0 ? toStop : Infinity);
    this.#stepsDue -= steps;
    return steps;
  }

  /** @param {number} steps */
  async #advance(steps) {
    const { postStep, rules, stopAt, onChange } = this.#options;
    const [before, wasPaused] = [this.timeline.now, this.paused];
    const sent = rules.before?.(before.scene, before.step, steps) ?? before.scene;
    const answer = await postStep({ steps, ...sent });
    if (this.timeline.now !== before || (this.paused && !wasPaused)) return; // moved or paused meanwhile

    const { bodies, walls = sent.walls, polygons = sent.polygons } = answer;
    const scene = { ...sent, bodies, walls, polygons };
    const step = before.step + answer.steps; // fewer than asked for, if the budget ran out
    const lasting = before.marks.filter((mark) => step - mark.step < this.markSteps);
    this.timeline.add({
      scene: rules.after?.(scene, answer.events) ?? scene,
      step,
      impacts: before.impacts + answer.impacts,
      marks: [...lasting, ...marksOf(sent.bodies, answer, step)].slice(-MOST_MARKS),
      lastEvent: describeEvent(answer.events.at(-1)) ?? before.lastEvent,
    });
    if (step === stopAt) this.setPaused(true);
    else onChange();
  }
}

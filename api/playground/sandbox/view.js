// Plays any step request, the visitor's own or a preset.
import { Refusal } from "../shared/client.js";
import { button, showReadouts } from "../shared/controls.js";
import { element, reducedMotion, setText } from "../shared/dom.js";
import { ARROWS, Stage } from "../shared/stage.js";
import { readSource, saveSource, sourceOf } from "./address.js";
import { bodyAt, BodyPanel, significant } from "./body-panel.js";
import { drawScene } from "./draw-scene.js";
import { Editor } from "./editor.js";
import { extentOf, Lens } from "./lens.js";
import { PRESETS } from "./presets/index.js";
import { openRun } from "./run.js";
import { BadJSON, faultsOf, scan } from "./source.js";
import { transport } from "./transport.js";
/** @import {Vector, View, Visit} from "../shared/types.js" */
/** @import {Run} from "./run.js" */
/** @import {Timeline} from "./timeline.js" */
/** @import {Preset, Source} from "./types.js" */

/** @typedef {{saved: Source, draft: string, timeline?: Timeline}} Left what a visitor comes back to */

const CLICK_SLACK_PIXELS = 6;
const OWN_SCENE = "Your own scene. Each step is as long as its dt, and the grid gives the scale.";
const LOST_SCENE = "The scene was too long to go in this link. Paste it, or open its file.";

/**
 * @param {Visit} visit
 * @returns {View}
 */
export function startSandbox({ link, signal, moment }) {
  const left = /** @type {Left | undefined} */ (moment);
  /** What the link holds: the last scene that the server accepted. */
  let saved = left?.saved ?? readSource(link);
  /** @type {Run | undefined} */
  let run;
  let [playing, opening] = [new AbortController(), new AbortController()];

  const editor = new Editor(signal, () => open({ text: editor.text, preset: saved.preset, ignoresUnknown: editor.ignoresUnknown }));
  const panel = new BodyPanel(show);
  const time = transport(() => run?.player, show);
  const about = element("p", { className: "sandbox-about", role: "status" });
  const gameControls = element("div", { className: "sandbox-game" });
  const yUp = element("input", { type: "checkbox", checked: link.get("y") === "up", onchange: frame });
  const presetButtons = PRESETS.map((preset) => button(preset.title, () => openPreset(preset)));
  const stage = new Stage({ width: 1, height: 1 }, signal, (pen) => {
    if (run) drawScene(pen, run, run.player.timeline.now.scene.bodies[panel.index]);
  });

  function show() {
    if (!run) return;
    const { scene, step, impacts, lastEvent } = run.player.timeline.now;
    time.show(run.player);
    panel.show(scene.bodies);
    setText(about, (step === run.stopAt && run.ending) || (run.preset?.about ?? OWN_SCENE));
    showReadouts({
      Time: significant(step * scene.dt),
      Bodies: scene.bodies.filter((body) => !body.inactive).length.toLocaleString("en"),
      Impacts: impacts.toLocaleString("en"),
      "Grid square": significant(run.lens.grid),
      "Last event": lastEvent || (scene.event_types?.length === 0 ? "not asked for" : "none"),
    });
    stage.redraw();
  }

  function frame() {
    if (!run) return;
    const { width, height, margin } = run.lens;
    stage.reshape({ x: 0, y: 0, width, height, margin, yUp: yUp.checked });
    show();
  }

  function fit() {
    if (run) run.lens = new Lens(run.preset?.frame ?? extentOf([run.player.timeline.now.scene]));
    frame();
  }

  /** @param {Preset} preset */
  function openPreset(preset) {
    const source = sourceOf(preset);
    yUp.checked = false;
    editor.text = source.text;
    editor.ignoresUnknown = false;
    open(source);
  }

  /** @type {(refusal: Refusal, text: string, when?: string) => void} */
  function showRefusal(refusal, text, when = "") {
    // A place means nothing in text that has been edited since.
    const faults = faultsOf(refusal.problem, text);
    editor.showFaults(faults.map(({ message, place }) => ({ message: when + message, place: text === editor.text ? place : undefined })));
  }

  /**
   * Runs a request. If it has faults, the last scene stays on show.
   * @param {Source} source
   * @param {{paused?: boolean, timeline?: Timeline}} [start]
   */
  async function open(source, { paused = reducedMotion.matches, timeline } = {}) {
    const { text } = source;
    if (opening !== playing) opening.abort();
    const attempt = (opening = new AbortController());
    const ended = AbortSignal.any([signal, attempt.signal]);
    run?.player.setPaused(true);
    try {
      scan(text);
      /** @param {Refusal} refusal */
      const onRefusal = (refusal) => showRefusal(refusal, text, `After step ${run?.player.timeline.now.step}: `);
      run = await openRun(source, { signal: ended, onChange: show, onRefusal });
    } catch (error) {
      if (error instanceof BadJSON) editor.showFaults([error]);
      else if (error instanceof Refusal) showRefusal(error, text);
      else if (!ended.aborted) throw error;
      return;
    }
    playing.abort();
    playing = attempt;
    saved = { ...source, preset: run.preset };
    editor.showFaults([]);
    panel.choose(-1);
    presetButtons.forEach((choice, i) => (choice.ariaPressed = String(PRESETS[i] === saved.preset)));
    gameControls.replaceChildren(run.rules.controls ?? "");
    if (timeline) run.player.timeline = timeline;
    run.player.setPaused(paused);
    frame();
    stage.canvas.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Vector} onStage */
  function click(onStage) {
    if (!run) return;
    const { lens, player, rules } = run;
    const at = lens.inScene(onStage);
    const index = bodyAt(player.timeline.now.scene.bodies, at, (CLICK_SLACK_PIXELS * stage.pixel) / lens.length(1));
    if (index < 0 && rules.click) player.edit((scene) => rules.click?.(scene, at) ?? scene);
    else panel.choose(index);
    show();
  }

  stage.canvas.addEventListener("click", (event) => click(stage.toScene(event)), { signal });
  stage.onKey(({ key }) => {
    const [direction, arrow] = [ARROWS[key], run?.rules.arrow];
    if (!direction || !arrow) return time.onKey(key);
    run?.player.edit((scene) => arrow(scene, { x: direction.x, y: yUp.checked ? -direction.y : direction.y }));
    return true;
  });

  editor.text = left?.draft ?? saved.text;
  editor.ignoresUnknown = saved.ignoresUnknown;
  open(saved, { paused: link.get("paused") === "1" || reducedMotion.matches, timeline: left?.timeline }).then(() => {
    if (link.has("unlinked") && !left) editor.showFaults([{ message: LOST_SCENE }]);
  });

  return {
    hint: "Pick a preset, or paste or drop your own step request. Keys on the scene: Space pauses, comma steps back, and full stop steps on.",
    controls: [
      gameControls,
      element("div", { className: "sandbox-presets", role: "group", ariaLabel: "Presets" }, ...presetButtons),
      about,
      ...time.elements,
      element("div", { className: "sandbox-look" }, panel.element, element("label", { className: "sandbox-check" }, yUp, "y up"), button("Fit", fit)),
      editor.element,
    ],
    save: () => ({ y: yUp.checked ? "up" : "down", ...(run?.player.paused && { paused: 1 }), ...saveSource(saved) }),
    moment: () => ({ saved, draft: editor.text, timeline: run?.player.timeline }),
  };
}

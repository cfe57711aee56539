// Puts the views on the page.
import { startBilliards } from "./billiards.js";
import { copy } from "./clipboard.js";
import { byId } from "./dom.js";
import { clearInspector } from "./inspector.js";
import { followHistory } from "./navigation.js";
import { clearNotices } from "./notice.js";
import { startPair } from "./pair.js";
import { startParticles } from "./particles.js";
import { startPointer } from "./pointer.js";
import { startSandbox } from "./sandbox/view.js";
import { letSlidersScroll } from "./slider-touch.js";
/** @import {Visit} from "./types.js" */

const VIEWS = [
  { name: "pair", title: "Pair", start: startPair },
  { name: "particles", title: "Particles", start: startParticles },
  { name: "billiards", title: "Billiards", start: startBilliards },
  { name: "pointer", title: "Pointer", start: startPointer },
  { name: "sandbox", title: "Sandbox", start: startSandbox },
];

letSlidersScroll();
const updateAddress = followHistory(VIEWS.map(({ name }) => name), openView);

/**
 * @param {string} name
 * @param {Visit} visit
 */
function openView(name, visit) {
  const { title, start } = VIEWS.find((view) => view.name === name) ?? VIEWS[0];
  clearInspector();
  clearNotices();
  byId("readouts").replaceChildren();

  const view = start(visit);
  document.title = `${title} · Carom playground`;
  byId("heading").textContent = title;
  byId("hint").textContent = view.hint;
  byId("stage").setAttribute("aria-label", `${title} scene`);
  byId("controls").replaceChildren(...view.controls);
  for (const tab of document.querySelectorAll("nav a")) {
    tab.setAttribute("aria-current", tab.getAttribute("href") === `#${name}` ? "page" : "false");
  }
  return view;
}

byId("copy-link").addEventListener("click", () => {
  updateAddress();
  copy(location.href, "link");
});

// Starts the view that the address names, and keeps the address up to date.
import { startBilliards } from "./billiards.js";
import { copy } from "./clipboard.js";
import { byId } from "./dom.js";
import { clearInspector } from "./inspector.js";
import { formatLink, parseLink } from "./link.js";
import { startPair } from "./pair.js";
import { startParticles } from "./particles.js";
import { startPointer } from "./pointer.js";
import { startSandbox } from "./sandbox/view.js";

const VIEWS = [
  { name: "pair", title: "Pair", start: startPair },
  { name: "particles", title: "Particles", start: startParticles },
  { name: "billiards", title: "Billiards", start: startBilliards },
  { name: "pointer", title: "Pointer", start: startPointer },
  { name: "sandbox", title: "Sandbox", start: startSandbox },
];

// Browsers limit how often a page may rewrite its address.
const ADDRESS_DELAY_MS = 400;

let addressTimer = 0;
let current = openView();

function openView() {
  const { name: wanted, link } = parseLink(location.hash);
  const { name, title, start } = VIEWS.find((view) => view.name === wanted) ?? VIEWS[0];
  clearInspector();
  byId("readouts").replaceChildren();

  const leaving = new AbortController();
  const view = start({ link, signal: leaving.signal });
  document.title = `${title} · Carom playground`;
  byId("heading").textContent = title;
  byId("hint").textContent = view.hint;
  byId("stage").setAttribute("aria-label", `${title} scene`);
  byId("controls").replaceChildren(...view.controls);
  for (const tab of document.querySelectorAll("nav a")) {
    tab.setAttribute("aria-current", tab.getAttribute("href") === `#${name}` ? "page" : "false");
  }
  return { name, view, leaving };
}

function updateAddress() {
  history.replaceState(null, "", formatLink(current.name, current.view.save()));
}

window.addEventListener("hashchange", () => {
  clearTimeout(addressTimer);
  current.leaving.abort();
  current = openView();
});

// A view says "change" on the stage when it has come to a new state by itself.
for (const type of ["input", "change", "click", "pointerup", "keyup"]) {
  document.querySelector("main")?.addEventListener(type, () => {
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(updateAddress, ADDRESS_DELAY_MS);
  });
}

byId("copy-link").addEventListener("click", () => {
  updateAddress();
  copy(location.href, "link");
});

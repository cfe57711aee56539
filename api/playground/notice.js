// The banner that says what is wrong with the server, and asks for its key.
import { byId, setText } from "./dom.js";

const form = byId("key-form");
const input = /** @type {HTMLInputElement} */ (byId("key"));
form.addEventListener("submit", (event) => event.preventDefault());

/** @param {string} text */
export function showNotice(text, { wantsKey = false } = {}) {
  byId("notice").hidden = false;
  form.hidden = !wantsKey;
  setText(byId("notice-text"), text);
}

export function hideNotice() {
  byId("notice").hidden = true;
  setText(byId("notice-text"), "");
}

/**
 * Shows the key field, and waits for a key.
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function askForKey(text, signal) {
  showNotice(text, { wantsKey: true });
  return new Promise((resolve) => form.addEventListener("submit", () => resolve(input.value.trim()), { once: true, signal }));
}

// How each view was left. A history entry's own address may be behind, since Back and reloading give no warning.

/** @typedef {{entry: number, name: string, address: string, moment?: unknown}} PastVisit */

// As many entries as a browser's history holds.
const MOST_REMEMBERED = 50;
const STORAGE_KEY = "carom-visits";

/** @type {PastVisit[]} the latest first */
let visits = [];
try {
  visits = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
} catch {
  // Without storage, visits last as long as the page.
}

/** @param {PastVisit} visit */
export function remember(visit) {
  visits = [visit, ...visits.filter(({ entry }) => entry !== visit.entry)].slice(0, MOST_REMEMBERED);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(visits.map(({ entry, name, address }) => ({ entry, name, address }))));
  } catch {
    // The storage is full or forbidden.
  }
}

/** @param {(visit: PastVisit) => boolean} matches */
export const latestVisit = (matches) => visits.find(matches);

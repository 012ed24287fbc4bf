// What a tab writes down as it is reloaded or closed, and so what the next page opens first.

import { newId } from "./store.js";

/** @import { Act, Label } from "./types.js" */

const OWN = "dendrolect-work";
const LEFT = "dendrolect-left";
const DISMISSED = "dendrolect-dismissed-";
const UNSENT = "dendrolect-unsent-";

/**
 * Storage may be blocked or full. The notes on screen tell of that; here it must not stop the page.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} id */
export function noteOwnWork(id) {
  attempt(() => sessionStorage.setItem(OWN, id));
}

/** @param {string} topic */
export function noteDismissed(topic) {
  attempt(() => sessionStorage.setItem(DISMISSED + topic, "yes"));
}

/** @param {string} topic */
export function wasDismissed(topic) {
  return Boolean(attempt(() => sessionStorage.getItem(DISMISSED + topic)));
}

/**
 * @param {Act | null} reopen the act that brings back what the tab shows
 * @param {Act[]} unsent those that the store has no outcome of. Any later tab finds them: this one may close for good.
 */
export function leave(reopen, unsent) {
  const name = UNSENT + newId();
  if (unsent.length) attempt(() => localStorage.setItem(name, JSON.stringify(unsent)));
  attempt(() => sessionStorage.setItem(LEFT, JSON.stringify({ search: location.search, reopen, name })));
}

/**
 * @param {string} name
 * @returns {Act[]}
 */
function take(name) {
  const acts = JSON.parse(localStorage.getItem(name) ?? "[]");
  localStorage.removeItem(name);
  return acts;
}

/**
 * @param {Record<string, string>} link
 * @param {string} search the address that this tab had as it left
 */
function isReload(link, search) {
  const [asked, before] = [Object.entries(link), new URLSearchParams(search)];
  const isSame = asked.length ? asked.every(([key, value]) => before.get(key) === value) : !before.has("data");
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // An edit can change the address after a reload has set off with the old one.
  return isSame || navigation?.type === "reload";
}

/**
 * The first acts of a page: what earlier pages left unsent, then the opening of what this one is to show.
 * @param {Record<string, string>} link
 * @param {Label[]} labels
 * @returns {Act[]}
 */
export function firstActs(link, labels) {
  /** @type {{ search: string, reopen: Act | null, name: string } | null} */
  const left = attempt(() => JSON.parse(sessionStorage.getItem(LEFT) ?? "null"));
  attempt(() => sessionStorage.removeItem(LEFT));
  const own = (left && attempt(() => take(left.name))) ?? [];
  const others =
    attempt(() =>
      Object.keys(localStorage)
        .filter((name) => name.startsWith(UNSENT))
        .flatMap(take),
    ) ?? [];
  const acts = [...others, ...own];
  const opening = (/** @type {Partial<Act>} */ what) => [...acts, { kind: "open", ...what, work: newId() }];
  const isKept = (/** @type {unknown} */ id) => labels.some((label) => label.id === id);

  if (left && isReload(link, left.search)) {
    if (own.length) return acts;
    if (left.reopen && (left.reopen.link || isKept(left.reopen.place?.id))) return opening(left.reopen);
  }
  if (Object.keys(link).length) return opening({ link, shared: labels.length > 0 });
  if (acts.length) return acts;
  const id = [attempt(() => sessionStorage.getItem(OWN)), labels[0]?.id].find(isKept);
  return opening(id ? { place: { id } } : { link: {} });
}

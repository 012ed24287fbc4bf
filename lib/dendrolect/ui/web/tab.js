// What a tab writes down as it is reloaded or closed, and so what the next page opens first.

import { newId } from "./store.js";

const OWN = "dendrolect-work";
const LEFT = "dendrolect-left";
const DISMISSED = "dendrolect-dismissed-";
const UNSENT = "dendrolect-unsent-";

// Storage may be blocked or full. The notes on screen tell of that; here it must not stop the page.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const noteOwnWork = (id) => attempt(() => sessionStorage.setItem(OWN, id));
export const noteDismissed = (topic) => attempt(() => sessionStorage.setItem(DISMISSED + topic, "yes"));
export const wasDismissed = (topic) => attempt(() => sessionStorage.getItem(DISMISSED + topic));

// `reopen` is the act that brings back what the tab shows. `unsent` are the acts that the store has no outcome of;
// they go where any later tab finds them, since this one may be closing for good.
export function leave(reopen, unsent) {
  const name = UNSENT + newId();
  if (unsent.length) attempt(() => localStorage.setItem(name, JSON.stringify(unsent)));
  attempt(() => sessionStorage.setItem(LEFT, JSON.stringify({ search: location.search, reopen, name })));
}

function take(name) {
  const acts = JSON.parse(localStorage.getItem(name)) ?? [];
  localStorage.removeItem(name);
  return acts;
}

// The first acts of a page: what earlier pages left unsent, then the opening of what this one is to show.
export function firstActs(link, labels) {
  const left = attempt(() => JSON.parse(sessionStorage.getItem(LEFT)));
  attempt(() => sessionStorage.removeItem(LEFT));
  const own = attempt(() => take(left.name)) ?? [];
  const others = attempt(() => Object.keys(localStorage).filter((name) => name.startsWith(UNSENT)).flatMap(take)) ?? [];
  const acts = [...others, ...own];
  const open = (what) => [...acts, { kind: "open", ...what, work: newId() }];

  const [asked, before] = [Object.entries(link), new URLSearchParams(left?.search)];
  const sameAddress = asked.length ? asked.every(([key, value]) => before.get(key) === value) : !before.has("data");
  // An edit can change the address after a reload has set off with the old one.
  const reloaded = left && (sameAddress || performance.getEntriesByType("navigation")[0]?.type === "reload");
  const isKept = (id) => labels.some((label) => label.id === id);
  if (reloaded && own.length) return acts;
  if (reloaded && (left.reopen?.link || isKept(left.reopen?.place?.id))) return open(left.reopen);
  if (asked.length) return open({ link, shared: labels.length > 0 });
  if (acts.length) return acts;
  const id = [attempt(() => sessionStorage.getItem(OWN)), labels[0]?.id].find(isKept);
  return open(id ? { place: { id } } : { link: {} });
}

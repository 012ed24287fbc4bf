// The work that this browser keeps, in IndexedDB. Nothing here deletes or overwrites unless the user asked for it.
//
// Stored format, version 2: two stores, both by the work's id.
//   works:  { grid, view, address }, the two halves of a project file; the grid is zlib in Base64
//   labels: { id, title, size, time, digest, downloaded, result }; the title here overrules that in the grid,
//     and `result`, where there is one, is that part of the project file as text
// Version 1 had no digest and no downloaded, and needs no conversion. The number keeps its code, which evicted old
// work, from opening the store.

import { keptApart } from "./words.js";

/** @import { Grid, Label, Place, Snapshot } from "./types.js" */

const STORES = ["works", "labels"];

// Tells every other tab that the store has changed.
export const otherTabs = new BroadcastChannel("dendrolect");

// crypto.randomUUID is missing on a server without HTTPS.
export function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Two states of a work are the same if their stamps are.
 * @param {{ digest: string, title: string }} work
 */
export function stamp({ digest, title }) {
  return `${digest} ${title}`;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(works: IDBObjectStore, labels: IDBObjectStore) => T | Promise<T>} use
 */
async function inTransaction(mode, use) {
  const opening = indexedDB.open("dendrolect", 2);
  opening.onupgradeneeded = ({ oldVersion }) => {
    if (!oldVersion) for (const name of STORES) opening.result.createObjectStore(name);
  };
  const database = await answer(opening);
  const transaction = database.transaction(STORES, mode);
  database.close();
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([use(transaction.objectStore("works"), transaction.objectStore("labels")), ended]);
  if (mode === "readwrite") otherTabs.postMessage(null);
  return result;
}

/** The newest first. */
export async function list() {
  /** @type {Label[]} */
  const all = await inTransaction("readonly", (_, labels) => answer(labels.getAll()));
  return all.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

/**
 * @param {string} id
 * @returns {Promise<Snapshot | null>}
 */
export function read(id) {
  return inTransaction("readonly", async (works, labels) => {
    const [work, label] = await Promise.all([answer(works.get(id)), answer(labels.get(id))]);
    return work && label ? { ...work, ...label } : null;
  });
}

/**
 * @param {string} title
 * @param {Label[]} labels
 * @param {Label} [own]
 */
function unusedTitle(title, labels, own) {
  return keptApart(
    title,
    labels.filter((label) => label !== own).map((label) => label.title),
  );
}

/**
 * Any stamp that `place` has not seen is another tab's change, which stays as it is: the place then moves to a copy.
 * Gives the title that was stored.
 * @param {Place} place
 * @param {Snapshot} snapshot
 */
export function save(place, snapshot) {
  return inTransaction("readwrite", async (works, labels) => {
    /** @type {Label[]} */
    const all = await answer(labels.getAll());
    const seen = place.stamps ?? [];
    let { title } = snapshot;
    let own = all.find((label) => label.id === place.id);
    const copied = own !== undefined && ![...seen, stamp(snapshot)].includes(stamp(own));
    if (copied) {
      own = undefined;
      place.id = newId();
      title = `${title} (copy)`;
    } else {
      // The same file, imported again, is the same work.
      own ??= all.find((label) => stamp(label) === stamp(snapshot));
      place.id = own?.id ?? place.id;
    }
    if (own?.title !== title) title = unusedTitle(title, all, own);
    const { grid, view, address, size, digest, result } = snapshot;
    /** @type {Label} */
    const label = { id: place.id, title, size, digest, result, time: Date.now(), downloaded: own?.downloaded };
    // Work from version 1 is written anew when it is first opened, which is no change to it.
    if (own && !own.digest) {
      label.time = own.time;
      if (own.downloaded === stamp(own)) label.downloaded = stamp(label);
    }
    place.stamps = [...seen, stamp(label)];
    works.put({ grid, view, address }, place.id);
    labels.put(label, place.id);
    return { title, copied };
  });
}

/**
 * @param {string} id
 * @param {Partial<Label>} changes
 */
export function relabel(id, changes) {
  return inTransaction("readwrite", async (_, labels) => {
    /** @type {Label[]} */
    const all = await answer(labels.getAll());
    const own = all.find((label) => label.id === id);
    if (own)
      labels.put({ ...own, ...changes, title: changes.title ? unusedTitle(changes.title, all, own) : own.title }, id);
  });
}

/** @param {string} id */
export function remove(id) {
  return inTransaction("readwrite", (works, labels) => {
    works.delete(id);
    labels.delete(id);
  });
}

/** @param {string} text Base64 */
export function bytesOf(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/**
 * @param {string} text
 * @returns {Promise<Grid>}
 */
export function unpackedGrid(text) {
  return new Response(new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

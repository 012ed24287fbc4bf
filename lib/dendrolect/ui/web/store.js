// The work that this browser keeps, in IndexedDB. Nothing here deletes or overwrites unless the user asked for it.
//
// Stored format, version 2: two stores, both by the work's id.
//   works:  { grid, view, address }, the two halves of a project file; the grid is zlib in Base64
//   labels: { id, title, size, time, digest, downloaded, result }; the title here overrules that in the grid,
//     and `result`, where there is one, is that part of the project file as text
// Version 1 had no digest and no downloaded, and needs no conversion. The number keeps its code, which evicted old
// work, from opening the store.

const STORES = ["works", "labels"];

// Tells every other tab that the store has changed.
export const otherTabs = new BroadcastChannel("dendrolect");

// crypto.randomUUID is missing on a server without HTTPS.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Two states of a work are the same if their stamps are.
export const stamp = ({ digest, title }) => `${digest} ${title}`;

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error);
  });
}

async function inTransaction(mode, use) {
  const opening = indexedDB.open("dendrolect", 2);
  opening.onupgradeneeded = ({ oldVersion }) => oldVersion || STORES.forEach((name) => opening.result.createObjectStore(name));
  const database = await answer(opening);
  const transaction = database.transaction(STORES, mode);
  database.close();
  const [result] = await Promise.all([use(...STORES.map((name) => transaction.objectStore(name))), answer(transaction)]);
  if (mode === "readwrite") otherTabs.postMessage(null);
  return result;
}

export async function list() {
  return (await inTransaction("readonly", (_, labels) => answer(labels.getAll()))).sort((a, b) => b.time - a.time);
}

export function read(id) {
  return inTransaction("readonly", async (works, labels) => {
    const [work, label] = await Promise.all([answer(works.get(id)), answer(labels.get(id))]);
    return work && label ? { ...work, ...label } : null;
  });
}

function unusedTitle(title, labels) {
  const taken = new Set(labels.map((label) => label.title));
  let fresh = title;
  for (let number = 2; taken.has(fresh); number++) fresh = `${title} (${number})`;
  return fresh;
}

// `place` is where a tab keeps its work: the id, and the stamps that this tab has seen there. Any other stamp is
// another tab's change, which stays as it is: the place then moves to a copy. Gives the title that was stored.
export function save(place, snapshot) {
  return inTransaction("readwrite", async (works, labels) => {
    const all = await answer(labels.getAll());
    let { title } = snapshot;
    let own = all.find((label) => label.id === place.id);
    const copied = Boolean(own) && ![...place.stamps, stamp(snapshot)].includes(stamp(own));
    if (copied) {
      [place.id, own, title] = [newId(), undefined, unusedTitle(`${title} (copy)`, all)];
    } else if (own && own.title !== title) {
      title = unusedTitle(title, all.filter((label) => label !== own));
    } else if (!own) {
      // The same file, imported again, is the same work.
      own = all.find((label) => stamp(label) === stamp(snapshot));
      [place.id, title] = own ? [own.id, title] : [place.id, unusedTitle(title, all)];
    }
    const { grid, view, address, size, digest, result } = snapshot;
    const label = { id: place.id, title, size, digest, result, time: Date.now(), downloaded: own?.downloaded };
    // Work from version 1 is written anew when it is first opened, which is no change to it.
    if (own && !own.digest) Object.assign(label, { time: own.time, downloaded: own.downloaded === stamp(own) ? stamp(label) : own.downloaded });
    place.stamps.push(stamp(label));
    works.put({ grid, view, address }, place.id);
    labels.put(label, place.id);
    return { title, copied };
  });
}

export function relabel(id, changes) {
  return inTransaction("readwrite", async (_, labels) => {
    const all = await answer(labels.getAll());
    const own = all.find((label) => label.id === id);
    const title = changes.title ? unusedTitle(changes.title, all.filter((label) => label !== own)) : own?.title;
    if (own) labels.put({ ...own, ...changes, title }, id);
  });
}

export function remove(id) {
  return inTransaction("readwrite", (...stores) => stores.forEach((store) => store.delete(id)));
}

export function bytesOf(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function unpackedGrid(text) {
  return new Response(new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// My work: all that this browser keeps, to open, rename, download or delete; and one line on how the open work is kept.

import { button, component, isComposing, make, setChildren, setText } from "./dom.js";
import { markDownloaded } from "./downloads.js";
import { PER_ADDRESS } from "./notes.js";
import * as store from "./store.js";
import { sync } from "./sync.js";
import { tidyName } from "./words.js";

/** @import { Label } from "./types.js" */

const { keeper } = sync;

/** @param {string} id */
function isOpen(id) {
  return sync.openWork.kept && sync.openWork.place.id === id;
}

/**
 * The work that the store refused, and then its labels.
 * @returns {Label[]}
 */
function entries() {
  const refused = [...keeper.unsaved].map(([id, { snapshot }]) => ({ ...snapshot, id }));
  return [...refused, ...keeper.labels.filter(({ id }) => !keeper.unsaved.has(id))];
}

/** @param {Label} label */
function downloadState(label) {
  if (!label.downloaded) return "never downloaded";
  return label.downloaded === store.stamp(label)
    ? "downloaded, and unchanged since"
    : "changed since it was downloaded";
}

function status() {
  const { key, kept, place, snapshot } = sync.openWork;
  const label = keeper.label(place.id);
  if (!sync.accepts(key)) return "Opening…";
  if (!kept) return `${snapshot.size} · an example, kept once you edit it`;
  if (keeper.unsaved.has(place.id)) return `${snapshot.size} · not kept`;
  if (!label) return `${snapshot.size} · ${sync.jobs ? "saving…" : "not kept"}`;
  return `${snapshot.size} · kept in this browser · ${downloadState(label)}`;
}

/** @param {string} id */
async function download(id) {
  const snapshot = isOpen(id) ? sync.openWork.snapshot : await keeper.read(id);
  if (!snapshot) {
    sync.inTurn(() => sync.listWork());
    return;
  }
  const grid = { ...(await store.unpackedGrid(snapshot.grid)), title: snapshot.title };
  const file = { ...JSON.parse(snapshot.view), result: JSON.parse(snapshot.result ?? "null"), grid };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  make("a", { href, download: `${snapshot.title.slice(0, 100)}.dendrolect.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  markDownloaded(sync, id, snapshot);
}

/**
 * @param {string} id
 * @param {string} title
 */
function rename(id, title) {
  if (isOpen(id)) {
    sync.post({ kind: "title", work: sync.openWork.key, value: title });
    return;
  }
  sync.inTurn(async () => {
    const unsaved = keeper.unsaved.get(id);
    if (unsaved) unsaved.snapshot.title = title;
    else await store.relabel(id, { title });
    await sync.listWork();
  });
}

/** @param {string} id */
function remove(id) {
  // The open work is closed first, or its next snapshot would bring it back.
  if (isOpen(id)) {
    const next = entries().find((entry) => entry.id !== id);
    sync.post({ kind: "open", ...(next ? { place: { id: next.id } } : { link: {} }) });
  }
  const waiting = document.body.appendChild(make("span", { hidden: true }));
  sync.watch(waiting, () => {
    if (isOpen(id)) return;
    waiting.remove();
    sync.inTurn(async () => {
      keeper.unsaved.delete(id);
      if (sync.previous?.place?.id === id) sync.previous = null;
      if (!keeper.blocked) await store.remove(id);
      // There may now be room.
      for (const work of [...keeper.unsaved.values()]) await sync.keep(work);
      await sync.listWork();
    });
  });
}

/**
 * Puts a field in the place of the title.
 * @param {Label} entry
 * @param {HTMLElement} name
 */
function beginRenaming({ id, title }, name) {
  const input = make("input", { value: title, ariaLabel: "New title", maxLength: 200, className: "busy" });
  input.onblur = () => {
    const typed = tidyName(input.value).toWellFormed();
    input.onblur = null;
    name.textContent = typed || title;
    input.replaceWith(name);
    if (typed && typed !== title) rename(id, typed);
  };
  input.onkeydown = (event) => {
    if (isComposing(event) || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") input.value = title;
    event.preventDefault();
    input.blur();
  };
  name.replaceWith(input);
  input.focus();
  input.select();
}

/**
 * @param {Label} entry
 * @param {HTMLDialogElement} dialog
 * @param {() => void} redraw
 */
function row(entry, dialog, redraw) {
  const { id, title, size, time } = entry;
  const name = make("b", {}, title);
  const when = time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const details = when ? `${size} · ${when} · ${downloadState(entry)}` : `${size} · not kept: download it`;
  const actions = make("div", { className: "actions" });
  const item = make(
    "li",
    { ariaLabel: title },
    make("div", {}, name, make("div", { className: "dl-small" }, details)),
    actions,
  );

  function deleteForGood() {
    item.hidden = true;
    remove(id);
  }

  function askToDelete() {
    const keep = button("Keep it", redraw);
    // The second click of a double click lands on "Keep it".
    actions.replaceChildren(
      make("span", {}, "This cannot be undone."),
      button("Delete for good", deleteForGood, { style: "danger" }),
      keep,
    );
    keep.focus();
  }

  function open() {
    dialog.close();
    sync.post({ kind: "open", place: { id } });
  }

  actions.append(
    isOpen(id) ? make("span", { className: "dl-small" }, "Open now") : button("Open", open),
    button("Rename", () => beginRenaming(entry, name)),
    button("Download", () => download(id)),
    button("Delete", askToDelete),
  );
  return item;
}

/** @param {HTMLElement} root */
function list(root) {
  const items = make("ul", { ariaLabel: "Kept work" });
  const foot = `${PER_ADDRESS} Clearing its site data deletes the work, so download what matters.`;
  const dialog = make("dialog", { className: "dl-my-work", ariaLabel: "My work" });
  const head = make(
    "header",
    {},
    make("h3", {}, "My work"),
    button("Close", () => dialog.close(), { style: "quiet" }),
  );
  dialog.append(make("div", {}, head, items, make("p", { className: "dl-small" }, foot)));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

  function show() {
    dialog.showModal();
    sync.inTurn(() => sync.listWork());
  }

  const count = make("span", { className: "dl-count" });
  const opener = button("My work", show, { symbol: "folder_open" });
  opener.append(count);
  root.append(opener, dialog);

  /**
   * Only rows that have changed are drawn anew, so that a click or a half-typed title is not lost.
   * @type {Map<string, HTMLElement>}
   */
  let rows = new Map();

  function redraw() {
    rows = new Map();
    draw();
  }

  function draw() {
    setText(count, String(entries().length || ""));
    if (!dialog.open || items.querySelector(".busy")) return;
    const before = rows;
    rows = new Map();
    for (const entry of entries()) {
      const looks = [entry.id, store.stamp(entry), entry.time, entry.downloaded, isOpen(entry.id)].join();
      rows.set(looks, before.get(looks) ?? row(entry, dialog, redraw));
    }
    setChildren(
      items,
      rows.size
        ? [...rows.values()]
        : [make("li", {}, "Nothing yet. What you import, type or edit is kept here by itself.")],
    );
  }

  dialog.onclose = redraw;
  sync.watch(root, draw);
}

export default component((root, /** @type {{ part: "list" | "status" }} */ { part }) => {
  if (part === "list") return list(root);
  root.className = "dl-small dl-status";
  sync.watch(root, () => setText(root, status()));
});

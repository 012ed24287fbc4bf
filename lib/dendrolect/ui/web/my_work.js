// My work: all that this browser keeps, to open, rename, download or delete; and one line on how the open work is kept.

import { button, component, make } from "./dom.js";
import { markDownloaded } from "./downloads.js";
import { perAddress } from "./notes.js";
import * as store from "./store.js";
import { sync } from "./sync.js";

const isOpen = (id) => sync.work.kept && sync.work.place.id === id;

// The stored labels, with the work that the store refused.
function entries() {
  const refused = [...sync.unsaved].map(([id, { snapshot }]) => ({ ...snapshot, id }));
  return [...refused, ...sync.labels.filter(({ id }) => !sync.unsaved.has(id))];
}

function downloadState(label) {
  if (!label.downloaded) return "never downloaded";
  return label.downloaded === store.stamp(label) ? "downloaded, and unchanged since" : "changed since it was downloaded";
}

function status() {
  const { kept, place, snapshot } = sync.work;
  const label = sync.labels.find(({ id }) => id === place.id);
  if (!sync.accepts(sync.work.key)) return "Opening…";
  if (!kept) return `${snapshot.size} · an example, kept once you edit it`;
  if (sync.unsaved.has(place.id)) return `${snapshot.size} · not kept`;
  if (!label) return `${snapshot.size} · ${sync.jobs ? "saving…" : "not kept"}`;
  return `${snapshot.size} · kept in this browser · ${downloadState(label)}`;
}

async function download(id) {
  const snapshot = isOpen(id) ? sync.work.snapshot : (sync.unsaved.get(id)?.snapshot ?? (await store.read(id)));
  if (!snapshot) return sync.inTurn(() => sync.listWork());
  const file = { ...JSON.parse(snapshot.view), result: JSON.parse(snapshot.result ?? "null"), grid: { ...(await store.unpackedGrid(snapshot.grid)), title: snapshot.title } };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  make("a", { href, download: `${snapshot.title.slice(0, 100)}.dendrolect.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  markDownloaded(sync, id, snapshot);
}

function rename(id, title) {
  if (isOpen(id)) return sync.post({ kind: "title", work: sync.work.key, value: title });
  sync.inTurn(async () => {
    if (sync.unsaved.has(id)) sync.unsaved.get(id).snapshot.title = title;
    else await store.relabel(id, { title });
    await sync.listWork();
  });
}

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
      sync.unsaved.delete(id);
      if (sync.previous?.place?.id === id) sync.previous = null;
      if (!sync.blocked) await store.remove(id);
      // There may now be room.
      for (const work of [...sync.unsaved.values()]) await sync.keep(work);
      await sync.listWork();
    });
  });
}

function row(entry, dialog, redraw) {
  const { id, title, size, time } = entry;
  const name = make("b", {}, title);
  const when = time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const details = [size, ...(time ? [when, downloadState(entry)] : ["not kept: download it"])].join(" · ");
  const actions = make("div", { className: "actions" });
  const item = make("li", { ariaLabel: title }, make("div", {}, name, make("div", { className: "dl-small" }, details)), actions);

  function renaming() {
    const input = make("input", { value: title, ariaLabel: "New title", maxLength: 200, className: "busy" });
    input.onblur = () => {
      const typed = input.value.trim().split(/\s+/).join(" ").normalize("NFC").toWellFormed();
      input.onblur = null;
      name.textContent = typed || title;
      input.replaceWith(name);
      if (typed && typed !== title) rename(id, typed);
    };
    input.onkeydown = (event) => {
      if (event.key === "Escape") input.value = title;
      if (["Enter", "Escape"].includes(event.key) && !event.isComposing) event.preventDefault(), input.blur();
    };
    name.replaceWith(input);
    input.focus();
    input.select();
  }

  function deleting() {
    const keep = button("Keep it", redraw);
    // The second click of a double click lands on "Keep it".
    actions.replaceChildren(make("span", {}, "This cannot be undone."), button("Delete for good", () => ((item.hidden = true), remove(id)), { style: "danger" }), keep);
    keep.focus();
  }

  const open = () => (dialog.close(), sync.post({ kind: "open", place: { id } }));
  actions.append(
    isOpen(id) ? make("span", { className: "dl-small" }, "Open now") : button("Open", open),
    button("Rename", renaming),
    button("Download", () => download(id)),
    button("Delete", deleting),
  );
  return item;
}

function list(root) {
  const items = make("ul", { ariaLabel: "Kept work" });
  const foot = `${perAddress()} Clearing its site data deletes the work, so download what matters.`;
  const dialog = make("dialog", { className: "dl-my-work", ariaLabel: "My work", onclick: ({ target }) => target === dialog && dialog.close() });
  const head = make("header", {}, make("h3", {}, "My work"), button("Close", () => dialog.close(), { style: "quiet" }));
  dialog.append(make("div", {}, head, items, make("p", { className: "dl-small" }, foot)));
  const count = make("span", { className: "dl-count" });
  const opener = button("My work", () => (dialog.showModal(), sync.inTurn(() => sync.listWork())), { symbol: "folder_open" });
  opener.append(count);
  root.append(opener, dialog);

  // Only rows that have changed are drawn anew, so that a click or a half-typed title is not lost.
  let rows = new Map();
  function draw(anew) {
    count.textContent = entries().length || "";
    if (!dialog.open || items.querySelector(".busy")) return;
    const before = anew === true ? new Map() : rows;
    const looks = (entry) => [entry.id, store.stamp(entry), entry.time, entry.downloaded, isOpen(entry.id)].join();
    rows = new Map(entries().map((entry) => [looks(entry), before.get(looks(entry)) ?? row(entry, dialog, () => draw(true))]));
    const wanted = rows.size ? [...rows.values()] : [make("li", {}, "Nothing yet. What you import, type or edit is kept here by itself.")];
    for (const item of [...items.children]) if (!wanted.includes(item)) item.remove();
    wanted.forEach((item, at) => items.children[at] === item || items.insertBefore(item, items.children[at] ?? null));
  }
  dialog.onclose = () => (rows = new Map());
  sync.watch(root, draw);
}

export default component((root, { part }) => {
  if (part === "list") return list(root);
  root.className = "dl-small dl-status";
  sync.watch(root, () => (root.textContent = status()));
});

// The browser's end of browser_sync.py. It carries the user's acts to Python, in order and until each is confirmed,
// and keeps each snapshot that comes back.
//
// An act is { kind, work, ... }, where `work` is the key of the opening that it is meant for. The act "open" makes a
// new key, from a `link`, a `new` grid, or a `place` in the store.

import { holdDownloads } from "./downloads.js";
import * as store from "./store.js";
import * as tab from "./tab.js";

// An inbox with more characters than this is emptied once it is confirmed, since every rerun sends it along.
const HEAVY = 20_000;
// localStorage may have no room for more.
const MOST_LEFT_BEHIND = 2_000_000;

const scriptIs = (state) => Boolean(document.querySelector(`[data-test-script-state=${state}]`));

// Streamlit sends a value on a timer of no delay, which after a key or a click the browser holds back for a frame.
function atOnce(send) {
  const [timer, due] = [setTimeout, []];
  window.setTimeout = (job, delay, ...rest) => (delay ? timer(job, delay, ...rest) : void due.push(job));
  try {
    send();
  } finally {
    window.setTimeout = timer;
  }
  for (const job of due) job();
}

// The grid as text and unpacked. Python sends one whole, and from then on the columns that differ from it.
async function edited(packed, { pieces, columns }) {
  const base = (packed.grid ??= await store.unpackedGrid(packed.pieces.join("")));
  return [Object.assign([...packed.pieces], pieces).join(""), { ...base, columns: Object.assign([...base.columns], columns) }];
}

class Sync {
  acts = [];
  count = 0;
  // The open work as Python last sent it, with its `place` in the store and its `grid` unpacked.
  work = null;
  // The act that brings back the work that was open before this.
  previous = null;
  labels = [];
  // Work that the store refused, by id. It lasts as long as this page.
  unsaved = new Map();
  // By topic: what the user should be told about the keeping of their work.
  notes = new Map();
  watchers = new Map();
  // Each text field, with the function that sends what stands unconfirmed in it.
  typing = new Map();
  // By session: the last run that was drawn to its end.
  drawn = {};
  jobs = 0;
  lastJob = Promise.resolve();

  constructor() {
    this.hasWork = new Promise((resolve) => (this.gotWork = resolve));
    // What was sent while the server was away is dropped, and nothing else would send it again.
    setInterval(() => this.deliverUnasked(scriptIs("notRunning") && Date.now() - this.sentAt > 2000), 200);
    addEventListener("beforeunload", (event) => {
      this.finishTyping();
      // These need what only this session of the server holds.
      const unrepeatable = this.acts.some((act) => ["undo", "redo"].includes(act.kind) || act.new === "import");
      const tooLarge = this.jobs && this.work?.snapshot.grid.length > MOST_LEFT_BEHIND;
      if (unrepeatable || tooLarge || this.unsaved.size) event.preventDefault();
    });
    addEventListener("pagehide", () => this.leave());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    store.otherTabs.onmessage = () => this.inTurn(() => this.listWork());
    holdDownloads(this);
    // Streamlit makes a step of history of each change to the address. Back is to leave the screen, not to undo a cut.
    const push = history.pushState.bind(history);
    history.pushState = (state, _, url) => (new URL(url, location.href).pathname === location.pathname ? history.replaceState(state, "", url) : push(state, "", url));
  }

  // `listener` is called after each change, for as long as `element` is on the page.
  watch(element, listener) {
    this.watchers.set(element, listener);
    listener();
  }

  tell() {
    for (const [element, listener] of this.watchers) {
      // A fault in one part of the page must not stop the others, nor the saving.
      try {
        element.isConnected ? listener() : this.watchers.delete(element);
      } catch (error) {
        reportError(error);
      }
    }
  }

  // The grid's frame reports here when it is ready.
  hold(frame) {
    this.gridFrame = frame;
    this.tell();
  }

  finishTyping(everywhere = true) {
    for (const [input, finish] of this.typing) {
      if (everywhere || !input.isConnected) finish();
      if (!input.isConnected) this.typing.delete(input);
    }
  }

  // Whether every act is carried out and kept, and the page is drawn from the outcome.
  get settled() {
    return Boolean(this.work) && !this.acts.length && !this.jobs && this.drawn[this.token] >= this.news.run;
  }

  // Whether controls drawn for this key still count. They stop the moment that other work is asked for.
  accepts(key) {
    return key === (this.acts.findLast((act) => act.kind === "open")?.work ?? this.work?.key);
  }

  // Gives the act's number, which `done` reaches once Python has carried it out.
  post(act) {
    if (act.kind === "open") {
      this.finishTyping();
      act = { ...act, work: store.newId(), byUser: true };
    } else if (!this.accepts(act.work)) {
      return 0;
    }
    if (typeof act.value === "string") act = { ...act, value: act.value.toWellFormed() };
    this.acts.push({ ...act, number: ++this.count });
    if (!act.fromStore) this.deliver();
    this.tell();
    return this.count;
  }

  // Jobs on the store run one after another, so that none sees another half done.
  inTurn(job) {
    this.jobs++;
    this.lastJob = this.lastJob.then(job).catch(reportError).finally(() => {
      this.jobs--;
      this.deliverUnasked();
      this.tell();
    });
    return this.lastJob;
  }

  // A delivery names the screen that is showing, and so would take back a click on another that is not yet answered.
  deliverUnasked(again = false) {
    if (!scriptIs("rerunRequested")) this.deliver(again);
  }

  deliver(again = false) {
    const [first] = this.acts;
    if (!this.started || (!first && !this.heavy) || (first?.kind === "open" && this.jobs)) return;
    if (first?.place && first.snapshot === undefined) return void this.inTurn(() => this.fetchFor(first));
    // An opening waits until all before it is kept, since it may read just that from the store.
    const next = this.acts.findIndex((act, at) => at > 0 && act.kind === "open");
    const acts = this.acts.slice(0, next < 0 ? undefined : next);
    const summary = [this.token, acts.at(-1)?.number, first?.kind === "open" && this.saved].join();
    if (!again && (summary === this.sent || (first?.kind !== "open" && acts.at(-1)?.number <= this.lastSent))) return;
    [this.sent, this.sentAt, this.lastSent] = [summary, Date.now(), acts.at(-1)?.number];
    this.heavy = acts.some((act) => (act.snapshot?.grid ?? act.value)?.length > HEAVY);
    const inbox = { token: this.token, saved: this.saved ?? null, holds: this.packed?.sent ?? null, acts, sentAt: this.sentAt };
    atOnce(() => this.send("inbox", inbox));
  }

  async fetchFor(act) {
    const unsaved = this.unsaved.get(act.place.id);
    const snapshot = unsaved?.snapshot ?? (await store.read(act.place.id).catch(() => null));
    const stamps = act.place.stamps ?? (snapshot ? [store.stamp(snapshot)] : []);
    Object.assign(act, { snapshot, place: unsaved?.place ?? { id: act.place.id, stamps } });
  }

  hear(news, send) {
    if (news.token === this.token && news.run < this.news.run) return;
    [this.news, this.send] = [news, send];
    if (news.token === this.token) return this.take();
    // A new token means a new session: the page was loaded, or the server has started again.
    [this.token, this.saved, this.started] = [news.token, null, false];
    this.inTurn(async () => {
      await this.listWork();
      const opening = this.work ? [this.sameWork(true)] : this.acts.length ? [] : tab.firstActs(news.link, this.labels);
      this.acts = [...opening, ...this.acts].map((act) => ({ ...act, number: ++this.count }));
      this.started = true;
    });
  }

  take() {
    const { news, packed } = this;
    if (!news?.work || packed?.digest !== news.work.edits.base) return;
    this.inTurn(async () => {
      // A later snapshot holds all that this one does.
      if (news !== this.news && this.packed?.digest === this.news.work?.edits.base) return;
      const before = this.work;
      const [text, grid] = before?.gridDigest === news.work.gridDigest ? [before.snapshot.grid, before.grid] : await edited(packed, news.work.edits);
      if (news.token !== this.token) return;
      const opening = this.acts.findLast((act) => act.kind === "open" && act.work === news.work.key && act.number <= news.done);
      const isNew = before?.key !== news.work.key;
      if (isNew) this.opened(opening);
      this.acts = this.acts.filter((act) => act.number > news.done);
      const title = this.acts.findLast((act) => act.fromStore)?.value ?? news.work.snapshot.title;
      const place = isNew ? (opening?.place ?? { id: store.newId(), stamps: [] }) : before.place;
      const snapshot = { ...news.work.snapshot, title, grid: text };
      this.work = { ...news.work, snapshot, place, grid, headings: packed.headings };
      this.gotWork();
      this.tell();
      if (this.work.kept && this.saved !== news.work.version) await this.keep(this.work);
      this.saved = news.work.version;
    });
  }

  opened(act) {
    this.previous = act?.byUser && !act.back && this.work ? this.openingOf(this.work) : null;
    for (const topic of ["copy", "deleted", "result", "back"]) this.notes.delete(topic);
    if (act?.back) this.notes.set("back", `Undo went back to the work before.${this.work.kept ? ` “${this.work.snapshot.title}” is under My work.` : ""}`);
    if (act?.shared) this.notes.set("link", "This is a shared view. Your own work is kept: find it on Grid, under My work.");
    else this.notes.delete("link");
  }

  isStored({ place, snapshot }) {
    return String(place.stamps) === store.stamp(snapshot) && !this.unsaved.has(place.id);
  }

  async keep(work) {
    const { place, snapshot } = work;
    if (!this.isStored(work)) {
      this.unsaved.delete(place.id);
      try {
        const { title, copied } = await store.save(place, snapshot);
        if (copied) this.notes.set("copy", `Another tab has changed “${snapshot.title}”, so your changes here are kept as a copy: “${title}”.`);
        const retitled = this.acts.some((act) => act.kind === "title" && !act.fromStore);
        if (title !== snapshot.title && !retitled) this.post({ kind: "title", work: work.key, value: title, fromStore: true });
        snapshot.title = title;
        place.stamps = [store.stamp(snapshot)];
        // Else the browser may delete the store when the disk runs short.
        this.persistence ??= navigator.storage?.persist?.().catch(() => false);
      } catch (error) {
        this.unsaved.set(place.id, { key: work.key, place, snapshot, full: error?.name === "QuotaExceededError" });
      }
      await this.listWork();
    }
    if (work === this.work) tab.noteOwnWork(place.id);
  }

  // The result is known only after the snapshot has gone. It is stored with the work, but is no change to it.
  async keepResult({ work: key, result, change }) {
    if (key !== this.work?.key) return;
    if (change && this.changeSaid !== key) this.notes.set("result", change);
    if (change) this.changeSaid = key;
    const { place, snapshot } = this.work;
    snapshot.result = result;
    const label = this.labels.find(({ id }) => id === place.id);
    if (!label || (label.result ?? null) === result || !this.isStored(this.work)) return;
    await store.relabel(place.id, { result }).catch(() => null);
    label.result = result;
  }

  async listWork() {
    try {
      [this.labels, this.blocked] = [await store.list(), false];
    } catch {
      this.blocked = true;
    }
    const { place, snapshot } = this.work ?? {};
    const gone = !this.blocked && this.work?.kept && this.isStored(this.work) && !this.labels.some(({ id }) => id === place.id);
    if (gone) this.notes.set("deleted", `“${snapshot.title}” was deleted in another tab. If you change it here, it is kept again.`);
    else this.notes.delete("deleted");
  }

  // An example that was not edited is all in its address.
  openingOf({ kept, place, snapshot, view }) {
    return { kind: "open", view, ...(kept ? { place: { id: place.id } } : { link: snapshot.address }) };
  }

  // The opening that puts a new session where this one stands, so that the unconfirmed acts can follow it.
  sameWork(withSnapshot) {
    const { key, kept, place, snapshot, view } = this.work;
    return kept ? { kind: "open", work: key, place, view, snapshot: withSnapshot ? snapshot : undefined } : { ...this.openingOf(this.work), work: key };
  }

  leave() {
    this.started = false;
    this.finishTyping();
    if (!this.work) return tab.leave(null, this.acts);
    const behind = this.work.kept && !this.isStored(this.work);
    tab.leave(this.openingOf(this.work), behind || this.acts.length ? [this.sameWork(behind || this.work.snapshot.grid.length <= MOST_LEFT_BEHIND), ...this.acts] : []);
  }
}

// The server was upgraded under an open page, whose older scripts write down what they hold as it reloads.
if (window.dendrolect) location.reload();
export const sync = (window.dendrolect = new Sync());

export default function ({ data, setStateValue }) {
  if (data.news) return sync.hear(data.news, setStateValue);
  if (data.drawn) {
    // An element of an earlier run may be mounted once more before Streamlit clears it away.
    const [token, run] = data.drawn;
    if (run <= sync.drawn[token]) return;
    sync.drawn[token] = run;
    sync.inTurn(() => sync.keepResult(data.outcome));
    // A field that has left the page would keep its whole screen in memory.
    sync.finishTyping(false);
    return sync.tell();
  }
  if (!data.grid) return;
  sync.packed = sync.packed?.digest === data.grid.digest ? Object.assign(sync.packed, { sent: data.grid.sent }) : { ...data.grid };
  sync.take();
}

// The browser's end of browser_sync.py. It carries the user's acts to Python, in order and until each is confirmed,
// and has each snapshot that comes back kept.

import { holdDownloads } from "./downloads.js";
import { Keeper } from "./keeper.js";
import { Outbox } from "./outbox.js";
import * as store from "./store.js";
import { keepAddressesOutOfHistory, scriptIs } from "./streamlit.js";
import * as tab from "./tab.js";
import { Watchers } from "./watchers.js";

/** @import { Act, Edits, Grid, News, Outcome, PackedGrid, Work } from "./types.js" */
/** @typedef {(name: string, value: unknown) => void} Send */

// Characters of a packed grid. localStorage may have no room for more.
const MOST_LEFT_BEHIND = 2_000_000;
const RESEND_AFTER_MS = 2000;

/**
 * The grid as text and unpacked. Python sends one whole, and from then on the columns that differ from it.
 * @param {PackedGrid} packed
 * @param {Edits} edits
 * @returns {Promise<[string, Grid]>}
 */
async function edited(packed, { pieces, columns }) {
  packed.grid ??= await store.unpackedGrid(packed.pieces.join(""));
  const text = Object.assign([...packed.pieces], pieces).join("");
  return [text, { ...packed.grid, columns: Object.assign([...packed.grid.columns], columns) }];
}

/**
 * The act that opens this work again. An example that was not edited is all in its address.
 * @param {Work} work
 * @returns {Act}
 */
function openingOf({ kept, place, snapshot, view }) {
  return { kind: "open", view, ...(kept ? { place: { id: place.id } } : { link: snapshot.address }) };
}

/**
 * The opening that puts a new session where this one stands, so that the unconfirmed acts can follow it.
 * @param {Work} work
 * @param {boolean} withSnapshot
 * @returns {Act}
 */
function resuming(work, withSnapshot) {
  const own = work.kept && { place: work.place, snapshot: withSnapshot ? work.snapshot : undefined };
  return { ...openingOf(work), ...own, work: work.key };
}

export class Sync {
  outbox = new Outbox();
  keeper = new Keeper();
  watchers = new Watchers();
  /**
   * The open work as Python last sent it.
   * @type {Work | null}
   */
  work = null;
  /**
   * The act that brings back the work that was open before this.
   * @type {Act | null}
   */
  previous = null;
  /**
   * Each text field, with the function that sends what stands unconfirmed in it.
   * @type {Map<Element, () => void>}
   */
  typing = new Map();

  /** @type {News} */
  news = { token: "", run: 0, done: 0, link: {} };
  /** @type {PackedGrid | null} */
  packed = null;
  /** @type {Send} */
  send = () => {};
  // Whether this session of the server has been told what to open.
  started = false;
  sentAt = 0;
  /**
   * The version of the work that was last kept.
   * @type {string | null}
   */
  saved = null;
  /**
   * By session: the last run that was drawn to its end.
   * @type {Record<string, number>}
   */
  drawn = {};
  jobs = 0;
  lastJob = Promise.resolve();
  /**
   * The grid's frame, from when it reports until grid_editor.js takes it.
   * @type {import("./grid_editor.js").GridFrame | null}
   */
  gridFrame = null;
  gotWork = () => {};
  /** @type {Promise<void>} */
  hasWork = new Promise((resolve) => {
    this.gotWork = resolve;
  });

  constructor() {
    // What was sent while the server was away is dropped, and nothing else would send it again.
    setInterval(() => this.deliverUnasked(scriptIs("notRunning") && Date.now() - this.sentAt > RESEND_AFTER_MS), 200);
    addEventListener("beforeunload", (event) => {
      this.finishTyping();
      if (this.leavingWouldLose) event.preventDefault();
    });
    addEventListener("pagehide", () => this.leave());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    store.otherTabs.onmessage = () => this.inTurn(() => this.listWork());
    holdDownloads(this);
    keepAddressesOutOfHistory();
  }

  get acts() {
    return this.outbox.acts;
  }

  /** For the modules, which are built only once there is work. */
  get openWork() {
    if (!this.work) throw new Error("No work is open yet.");
    return this.work;
  }

  /** Whether every act is carried out and kept, and the page is drawn from the outcome. */
  get settled() {
    return Boolean(this.work) && !this.acts.length && !this.jobs && this.drawn[this.news.token] >= this.news.run;
  }

  get leavingWouldLose() {
    // These need what only this session of the server holds.
    const unrepeatable = this.acts.some((act) => ["undo", "redo"].includes(act.kind) || act.new === "import");
    const tooLarge = this.jobs > 0 && (this.work?.snapshot.grid.length ?? 0) > MOST_LEFT_BEHIND;
    return unrepeatable || tooLarge || this.keeper.unsaved.size > 0;
  }

  /**
   * `listener` is called now and after each change, for as long as `element` is on the page.
   * @param {Element} element
   * @param {() => void} listener
   */
  watch(element, listener) {
    this.watchers.listeners.set(element, listener);
    listener();
  }

  /** @param {import("./grid_editor.js").GridFrame} frame */
  hold(frame) {
    this.gridFrame = frame;
    this.watchers.tell();
  }

  finishTyping(everywhere = true) {
    for (const [input, finish] of this.typing) {
      if (everywhere || !input.isConnected) finish();
      if (!input.isConnected) this.typing.delete(input);
    }
  }

  /**
   * Whether controls drawn for this key still count. They stop the moment that other work is asked for.
   * @param {string | undefined} key
   */
  accepts(key) {
    return key === (this.acts.findLast((act) => act.kind === "open")?.work ?? this.work?.key);
  }

  /**
   * Gives the act's number, which `done` reaches once Python has carried it out.
   * @param {Act} act
   */
  post(act) {
    const opens = act.kind === "open";
    if (opens) this.finishTyping();
    else if (!this.accepts(act.work)) return 0;
    const value = typeof act.value === "string" ? act.value.toWellFormed() : act.value;
    this.outbox.add({ ...act, value, ...(opens && { work: store.newId(), byUser: true }) });
    if (!act.fromStore) this.deliver();
    this.watchers.tell();
    return this.outbox.count;
  }

  /**
   * Jobs on the store run one after another, so that none sees another half done.
   * @param {() => void | Promise<void>} job
   */
  inTurn(job) {
    this.jobs++;
    this.lastJob = this.lastJob
      .then(job)
      .catch(reportError)
      .finally(() => {
        this.jobs--;
        this.deliverUnasked();
        this.watchers.tell();
      });
  }

  /** A delivery names the screen that is showing, and so would take back a click on another that is not yet answered. */
  deliverUnasked(again = false) {
    if (!scriptIs("rerunRequested")) this.deliver(again);
  }

  deliver(again = false) {
    const first = this.acts.at(0);
    if (!this.started || (first?.kind === "open" && this.jobs)) return;
    if (first?.place && first.snapshot === undefined) {
      const { place } = first;
      this.inTurn(async () => {
        const snapshot = await this.keeper.read(place.id);
        const stamps = place.stamps ?? (snapshot ? [store.stamp(snapshot)] : []);
        Object.assign(first, { snapshot, place: this.keeper.unsaved.get(place.id)?.place ?? { id: place.id, stamps } });
      });
      return;
    }
    const acts = this.outbox.due(this.saved, again);
    if (!acts) return;
    // With the time in it, even a repeated delivery is a new value, and so causes a rerun.
    this.sentAt = Date.now();
    this.send("inbox", {
      token: this.news.token,
      saved: this.saved,
      holds: this.packed?.sent ?? null,
      acts,
      sentAt: this.sentAt,
    });
  }

  /**
   * @param {News} news
   * @param {Send} send
   */
  hear(news, send) {
    const isSameSession = news.token === this.news.token;
    if (isSameSession && news.run < this.news.run) return;
    this.news = news;
    this.send = send;
    if (isSameSession) {
      this.take();
      return;
    }
    // The page was loaded, or the server has started again.
    this.saved = null;
    this.started = false;
    this.inTurn(async () => {
      await this.listWork();
      if (this.work) this.outbox.beginAnew([resuming(this.work, true)]);
      else this.outbox.beginAnew(this.acts.length ? [] : tab.firstActs(news.link, this.keeper.labels));
      this.started = true;
    });
  }

  /** @param {PackedGrid} packed */
  hearGrid(packed) {
    if (this.packed?.digest === packed.digest) this.packed.sent = packed.sent;
    else this.packed = { ...packed };
    this.take();
  }

  /**
   * @param {[string, number]} run the session's token and the number of its run
   * @param {Outcome} outcome
   */
  hearEnd([token, run], outcome) {
    // An element of an earlier run may be mounted once more before Streamlit clears it away.
    if (run <= this.drawn[token]) return;
    this.drawn[token] = run;
    // A field that has left the page would keep its whole screen in memory.
    this.finishTyping(false);
    this.inTurn(async () => {
      if (this.work?.key === outcome.work) await this.keeper.keepResult(this.work, outcome);
    });
  }

  /** Takes over the work, once both the news and the grid that they build on are there. */
  take() {
    const { news, packed } = this;
    const sent = news.work;
    if (!sent || packed?.digest !== sent.edits.base) return;
    this.inTurn(async () => {
      // A later snapshot holds all that this one does.
      if (news !== this.news && this.packed?.digest === this.news.work?.edits.base) return;
      const before = this.work;
      const [text, grid] =
        before?.gridDigest === sent.gridDigest ? [before.snapshot.grid, before.grid] : await edited(packed, sent.edits);
      if (news.token !== this.news.token) return;
      const opening = this.acts.findLast(
        (act) => act.kind === "open" && act.work === sent.key && act.number <= news.done,
      );
      if (before?.key !== sent.key) this.noteOpening(before, opening);
      this.outbox.confirm(news.done);
      const title = String(this.acts.findLast((act) => act.fromStore)?.value ?? sent.snapshot.title);
      const place = before?.key === sent.key ? before.place : (opening?.place ?? { id: store.newId(), stamps: [] });
      this.work = {
        ...sent,
        snapshot: { ...sent.snapshot, title, grid: text },
        place,
        grid,
        headings: packed.headings,
      };
      this.gotWork();
      this.watchers.tell();
      if (sent.kept && this.saved !== sent.version) {
        await this.keep(this.work);
        tab.noteOwnWork(place.id);
      }
      this.saved = sent.version;
    });
  }

  /**
   * @param {Work | null} before
   * @param {Act} [act]
   */
  noteOpening(before, act) {
    const { notes } = this.keeper;
    this.previous = act?.byUser && !act.back && before ? openingOf(before) : null;
    for (const topic of ["copy", "deleted", "result", "back", "link"]) notes.delete(topic);
    if (act?.shared) notes.set("link", "This is a shared view. Your own work is kept: find it on Grid, under My work.");
    if (act?.back) {
      const left = before?.kept ? ` “${before.snapshot.title}” is under My work.` : "";
      notes.set("back", `Undo went back to the work before.${left}`);
    }
  }

  /** @param {import("./keeper.js").Placed} work */
  async keep(work) {
    if (this.keeper.isStored(work)) return;
    const { title } = work.snapshot;
    await this.keeper.keep(work);
    // The store may have numbered the title. Python hears of that, unless the user has chosen another meanwhile.
    if (work.snapshot.title !== title && !this.acts.some((act) => act.kind === "title" && !act.fromStore)) {
      this.post({ kind: "title", work: work.key, value: work.snapshot.title, fromStore: true });
    }
    await this.listWork();
  }

  listWork() {
    return this.keeper.list(this.work?.kept ? this.work : null);
  }

  leave() {
    this.started = false;
    this.finishTyping();
    const { work, acts } = this;
    if (!work) {
      tab.leave(null, acts);
      return;
    }
    const isBehind = work.kept && !this.keeper.isStored(work);
    const withSnapshot = isBehind || work.snapshot.grid.length <= MOST_LEFT_BEHIND;
    tab.leave(openingOf(work), isBehind || acts.length ? [resuming(work, withSnapshot), ...acts] : []);
  }
}

// The server was upgraded under an open page, whose older scripts write down what they hold as it reloads.
if (window.dendrolect) location.reload();
export const sync = new Sync();
window.dendrolect = sync;

/**
 * @param {{ data: { news?: News, grid?: PackedGrid, drawn?: [string, number], outcome: Outcome }, setStateValue: Send }} given
 */
export default function ({ data, setStateValue }) {
  if (data.news) sync.hear(data.news, setStateValue);
  else if (data.grid) sync.hearGrid(data.grid);
  else if (data.drawn) sync.hearEnd(data.drawn, data.outcome);
}

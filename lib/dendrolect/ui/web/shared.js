// What all views on a screen share: the cut, what is pointed at, and the selected cluster.
//
// The cut moves here at once. Python hears of it when the user lets go, and until it has answered, its own is not shown.

import { clustersAt, countAt, forksOf, partedAt, SCRAP } from "./cuts.js";
import { button, component, make, setText } from "./dom.js";
import { fitting } from "./search.js";
import { sync } from "./sync.js";
import { Watchers } from "./watchers.js";
import { counted, heightCutInWords } from "./words.js";

/** @import { Act, ByHand, Cluster, Clusters, CutTable, Span } from "./types.js" */
/**
 * From `share` in charts.py: the tree, and what Python holds the cut to be. `of` names the tree that each is of.
 * @typedef {CutTable & { of: string, labels: string[], palette: Colour[], grey: Colour }} Tree
 * @typedef {{ name: string, code: string }} Colour
 * @typedef {{ count: number, height: number, isByCount: boolean }} Cut
 * @typedef {Cut & { of: string, work: string, done: number, screen: string, rows: number, sentence: string,
 *   selected: number, fork: number, byHand: ByHand[], canBringBack: boolean,
 *   pair: [number, number] | null }} Told
 */

class Shared {
  // These two are there once it is `ready`.
  /** @type {Tree} */
  tree;
  /** @type {Told} */
  told;

  count = 1;
  height = 0;
  isByCount = true;
  /**
   * What was done by hand, after the line.
   * @type {ByHand[]}
   */
  byHand = [];
  // The selected fork, where that is no cluster; or 0.
  fork = 0;
  // What was typed into Find.
  sought = "";
  // Rows: the variety pointed at, and a member of the selected cluster; or -1.
  pointed = -1;
  selected = -1;
  /**
   * The rows of a branch or a cluster that is pointed at.
   * @type {number[] | null}
   */
  group = null;
  /**
   * What the tree on Clusters is to zoom into.
   * @type {Span | null}
   */
  zoomTo = null;
  /**
   * While the cut is being moved: the act that waits to be sent, and the cut from before.
   * @type {{ act: Act, before: Cut } | null}
   */
  moving = null;
  // The number of the last act that was sent.
  awaited = 0;
  watchers = new Watchers();
  /** @type {(Clusters & { tree: Tree, key: string, parted: number[] }) | null} */
  lastCut = null;
  /** @type {{ tree: Tree, sought: string, row: number } | null} */
  lastSearch = null;
  /** @type {Span | null} */
  lastFork = null;

  get ready() {
    return Boolean(this.tree) && this.tree.of === this.told?.of;
  }

  /**
   * Whether these data are of the tree that is shared. In the middle of a rerun they may be of the one before.
   * @param {{ of: string } | null | undefined} data
   */
  isCurrent(data) {
    return this.ready && data?.of === this.tree.of;
  }

  /** The row of the variety that is sought, in the tree as it is now; or -1. */
  get found() {
    const { tree, sought } = this;
    if (this.lastSearch?.tree !== tree || this.lastSearch.sought !== sought) {
      const row = sought.trim() ? tree.labels.indexOf(fitting(tree.labels, sought)[0]) : -1;
      this.lastSearch = { tree, sought, row };
    }
    return this.lastSearch.row;
  }

  get variety() {
    return this.pointed >= 0 ? this.pointed : this.found;
  }

  /** As `cut_key` in charts.py. */
  get key() {
    return [this.count, ...this.byHand].join();
  }

  get cut() {
    const { tree, key } = this;
    if (this.lastCut?.tree !== tree || this.lastCut.key !== key) {
      const parted = partedAt(tree, this.count, this.byHand);
      this.lastCut = { tree, key, parted, ...clustersAt(tree, parted) };
    }
    return this.lastCut;
  }

  /** @returns {Span | undefined} the leaves under the selected fork, or the selected cluster */
  get selection() {
    const span = this.tree.spans[this.fork - 2];
    if (!span) return this.cut.of[this.selected];
    const cluster = this.cut.of[this.tree.order[span[0]]];
    if (cluster.start === span[0] && cluster.end === span[1]) return cluster;
    // The same object each time, so that the views can tell that nothing has changed.
    if (this.lastFork?.start !== span[0] || this.lastFork.end !== span[1])
      this.lastFork = { start: span[0], end: span[1] };
    return this.lastFork;
  }

  /** For the line it is Python's own, once that is about the line that is showing. */
  get sentence() {
    const { count, height, told, byHand } = this;
    const own = this.isByCount
      ? `Cut into ${counted(count, "cluster")}.`
      : heightCutInWords(height, count, this.tree.scale);
    const line = count === told.count && height === told.height ? told.sentence : own;
    if (!byHand.length) return line;
    return `${line} After ${counted(byHand.length, "change")} by hand: ${counted(this.cut.clusters.length, "cluster")}.`;
  }

  /** @param {Span} span */
  rowsOf({ start, end }) {
    return this.tree.order.slice(start, end);
  }

  /** @param {Cluster} cluster */
  colourOf({ colour }) {
    return colour === SCRAP ? this.tree.grey : this.tree.palette[colour % this.tree.palette.length];
  }

  /**
   * @param {Element} element
   * @param {() => void} listener
   */
  watch(element, listener) {
    this.watchers.listeners.set(element, listener);
    if (this.ready) listener();
  }

  tell() {
    if (this.ready) this.watchers.tell();
  }

  /** @param {Cut} cut */
  show({ count, height, isByCount }) {
    Object.assign(this, { count, height, isByCount });
  }

  /** @param {Told} told */
  hear(told) {
    const before = /** @type {Told | undefined} */ (this.told);
    this.told = told;
    if (told.of !== before?.of || told.screen !== before.screen) Object.assign(this, { pointed: -1, group: null });
    if (told.work !== before?.work) this.sought = "";
    if (told.work !== before?.work || told.rows !== before.rows) Object.assign(this, { moving: null, awaited: 0 });
    if (!this.moving && told.done >= this.awaited) {
      this.show(told);
      this.selected = told.selected;
    }
    // Forks are numbered by their tree, so those of another mean nothing.
    if (told.of !== before?.of || told.done >= this.awaited)
      Object.assign(this, { byHand: told.byHand, fork: told.fork });
    this.tell();
  }

  /** @param {{ count: number, height?: undefined } | { count?: undefined, height: number }} to */
  move({ count, height }) {
    if (!this.ready || !sync.accepts(this.told.work)) return;
    const before = this.moving?.before ?? { count: this.count, height: this.height, isByCount: this.isByCount };
    if (height === undefined) {
      this.moving = { act: { kind: "count", value: String(count) }, before };
      this.show({ count, height: this.tree.heights[count - 1], isByCount: true });
    } else {
      this.moving = { act: { kind: "height", value: String(height) }, before };
      this.show({ count: countAt(this.tree, height), height, isByCount: false });
    }
    this.tell();
  }

  letGo() {
    const { moving } = this;
    this.moving = null;
    if (moving) this.post(moving.act);
  }

  /** Back to the cut from before the move, which Python may not have confirmed yet. */
  cancel() {
    if (this.moving) this.show(this.moving.before);
    this.moving = null;
    this.hear(this.told);
  }

  /** @param {Act} act */
  post(act) {
    this.awaited = sync.post({ work: this.told.work, ...act });
  }

  /**
   * @param {number} row
   * @param {number[] | null} group
   */
  point(row, group = null) {
    if (row === this.pointed && group === this.group) return;
    this.pointed = row;
    this.group = group;
    this.tell();
  }

  /**
   * @param {number} row a member of the cluster, or -1 for none
   * @param {boolean} toggle whether a second click on the selected cluster lets it go
   */
  select(row, toggle = true) {
    const isSame = row >= 0 && this.cut.of[row] === this.selection;
    if ((isSame && !toggle) || (row < 0 && this.selected < 0)) return;
    Object.assign(this, { selected: isSame ? -1 : row, fork: 0 });
    this.post({ kind: "select", value: this.tree.labels[this.selected] ?? "" });
    this.tell();
  }

  /** @param {number} fork */
  endsOf(fork) {
    const [start, end] = this.tree.spans[fork - 2];
    return [start, end - 1].map((leaf) => this.tree.labels[this.tree.order[leaf]]);
  }

  /** @param {Span} leaves those of a branch, or of one variety, whose cluster is then selected */
  selectBranch(leaves) {
    const [row, { own }] = [this.tree.order[leaves.start], forksOf(this.tree, leaves)];
    const { start, end } = this.cut.of[row];
    if (!own || (start === leaves.start && end === leaves.end)) return this.select(row);
    if (own === this.fork) return this.select(-1);
    Object.assign(this, { selected: row, fork: own });
    const [value, fork_with] = this.endsOf(own);
    this.post({ kind: "select", value, fork_with });
    this.tell();
  }

  /** @param {ByHand} change */
  changeByHand([how, fork]) {
    if (!fork || !sync.accepts(this.told.work)) return;
    this.letGo();
    const [first, second] = this.endsOf(fork);
    this.byHand = [...this.byHand, [how, fork]];
    this.post({ kind: "cut by hand", how, first, second });
    this.tell();
  }

  undoByHand(everything = false) {
    if (!this.byHand.length && (everything || !this.told.canBringBack)) return;
    this.byHand = everything ? [] : this.byHand.slice(0, -1);
    this.post({ kind: "undo by hand", everything });
    this.tell();
  }
}

export const shared = new Shared();
// The tests and the benchmarks find it there.
Object.assign(sync, { shared });
sync.typing.set(document.documentElement, () => shared.letGo());

export default component((root, /** @type {{ part: "tree" | "cut" | "sentence" } & Tree & Told} */ { part }) => {
  if (part === "cut") return (told) => shared.hear(told);
  if (part === "tree") {
    return (tree) => {
      shared.tree = tree;
      shared.tell();
    };
  }
  const sentence = make("span");
  const undo = button("Undo the last", () => shared.undoByHand(), { style: "quiet link" });
  const clear = button("Back to the line", () => shared.undoByHand(true), { style: "quiet link" });
  const back = button("Bring back the changes by hand", () => shared.undoByHand(), { style: "quiet link" });
  const [ways, wayBack] = [make("span", {}, " ", undo, " ", clear), make("span", {}, " ", back)];
  root.className = "dl-plain";
  root.append(sentence);
  shared.watch(root, () => {
    setText(sentence, shared.sentence);
    const offered = shared.byHand.length ? ways : shared.told.canBringBack && wayBack;
    for (const own of [ways, wayBack]) if (own !== offered) own.remove();
    if (offered && !offered.isConnected) root.append(offered);
  });
});

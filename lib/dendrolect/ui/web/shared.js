// What all views on a screen share: the cut, what is pointed at, and the selected cluster.
//
// The cut moves here at once. Python hears of it when the user lets go, and until it has answered, its own is not shown.

import { clustersAt, countAt } from "./cuts.js";
import { component, make } from "./dom.js";
import { bestMatch } from "./grid_search.js";
import { sync } from "./sync.js";

class Shared {
  // From Python: the tree's table of cuts with its `labels` and `palette`, and what it holds the cut to be.
  tree = null;
  told = null;
  // What was typed into Find.
  sought = "";
  // Rows: the variety pointed at, and a member of the selected cluster; or -1.
  pointed = -1;
  selected = -1;
  // The rows of a branch or a cluster that is pointed at.
  group = null;
  // The act that the cut waits to send, and the number of the last one sent.
  held = null;
  awaited = 0;
  watchers = new Map();

  get ready() {
    return Boolean(this.tree) && this.tree.of === this.told?.of;
  }

  // The row of the variety that is sought, in the tree as it is now.
  get found() {
    if (this.search?.tree !== this.tree || this.search.sought !== this.sought) {
      this.search = { tree: this.tree, sought: this.sought, row: bestMatch(this.tree.labels, this.sought) };
    }
    return this.search.row;
  }

  get variety() {
    return this.pointed >= 0 ? this.pointed : this.found;
  }

  // Whether what Python has said of the cut is about the one that is showing.
  get agrees() {
    return this.count === this.told.count && this.height === this.told.height;
  }

  get cut() {
    if (this.painted?.tree !== this.tree || this.painted.count !== this.count) {
      this.painted = { tree: this.tree, count: this.count, ...clustersAt(this.tree, this.count) };
    }
    return this.painted;
  }

  rowsOf({ start, end }) {
    return this.tree.order.slice(start, end);
  }

  colourOf({ colour }) {
    return this.tree.palette[colour % this.tree.palette.length];
  }

  watch(element, listener) {
    this.watchers.set(element, listener);
    if (this.ready) listener();
  }

  tell() {
    if (!this.ready) return;
    for (const [element, listener] of this.watchers) element.isConnected ? listener() : this.watchers.delete(element);
  }

  hear(told) {
    if (told.of !== this.told?.of || told.screen !== this.told.screen) Object.assign(this, { pointed: -1, group: null });
    if (told.work !== this.told?.work) this.sought = "";
    const fresh = told.work !== this.told?.work || told.rows !== this.told.rows;
    this.told = told;
    if (fresh) [this.held, this.awaited] = [null, 0];
    if (!this.held && told.done >= this.awaited) Object.assign(this, { count: told.count, height: told.height, selected: told.selected });
    this.tell();
  }

  // `cut` is a count or a height.
  move({ count = null, height = null }) {
    if (!this.ready || !sync.accepts(this.told.work)) return;
    if (!this.held) this.before = { count: this.count, height: this.height };
    this.held = count ? { kind: "count", value: String(count) } : { kind: "height", value: String(height) };
    this.count = count ?? countAt(this.tree, height);
    this.height = height ?? this.tree.heights[count - 1];
    this.tell();
  }

  letGo() {
    const act = this.held;
    this.held = null;
    if (act) this.post(act);
  }

  // Back to the cut from before the move, which Python may not have confirmed yet.
  cancel() {
    if (this.held) Object.assign(this, this.before);
    this.held = null;
    this.hear(this.told);
  }

  post(act) {
    return (this.awaited = sync.post({ work: this.told.work, ...act }));
  }

  point(row, group = null) {
    if (row === this.pointed && group === this.group) return;
    [this.pointed, this.group] = [row, group];
    this.tell();
  }

  // A second click on the selected cluster lets it go.
  select(row, toggle = true) {
    const same = row >= 0 && this.cut.of[row] === this.cut.of[this.selected];
    if ((same && !toggle) || (row < 0 && this.selected < 0)) return;
    this.selected = same ? -1 : row;
    this.post({ kind: "look", name: "selected", value: this.tree.labels[this.selected] ?? "" });
    this.tell();
  }
}

export const shared = (sync.shared = new Shared());
sync.typing.set(document.documentElement, () => shared.letGo());

export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

// As `percent` in messages.py. `scale` is the distance that is 0% alike.
export const percent = (distance, scale) => Math.max(0, Math.floor(100.5 + 1e-9 - (100 * distance) / scale));
export const heightInWords = (height, scale) => (scale ? `${percent(height, scale)}% similarity` : `height ${Number(height.toPrecision(6))}`);

const tip = document.body.appendChild(make("div", { className: "dl-tip", hidden: true }));
addEventListener("scroll", () => (tip.hidden = true), true);
addEventListener("pointerdown", () => (tip.hidden = true), true);

export function showTip(event, text) {
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  const [right, low] = [event.clientX > innerWidth - 260, event.clientY > innerHeight - 90];
  tip.style.transform = `translate(calc(${event.clientX}px ${right ? "- 100% -" : "+"} 14px), calc(${event.clientY}px ${low ? "- 100% -" : "+"} 14px))`;
}

export default component((root, { part }) => {
  if (part === "tree") return (tree) => ((shared.tree = tree), shared.tell());
  if (part === "cut") return (told) => shared.hear(told);
  root.className = "dl-plain";
  shared.watch(root, () => {
    const text = shared.agrees ? shared.told.sentence : `Cut at ${heightInWords(shared.height, shared.tree.scale)}, giving ${counted(shared.count, "cluster")}.`;
    if (root.textContent !== text) root.textContent = text;
  });
});

// The host of every Altair figure. It outlives reruns, and gives its figure the page's size, colours and shared state.

import { component, make } from "./dom.js";
import { shared } from "./shared.js";
import { TreeView } from "./tree_view.js";
import { VegaView } from "./vega_view.js";

// By key: each figure on the page, and what Python has sent apart from it, such as ties.
const hosts = new Map();
const additions = new Map();

// A map or a scatterplot. Those that `follow` take their colours from the shared cut.
class PlaneView {
  constructor(host) {
    this.host = host;
    const rowAt = (item) => item?.datum?.row ?? -1;
    const on = (...listener) => host.vega.listeners.push(listener);
    on("pointermove", (_, item) => shared.point(rowAt(item)));
    host.picture.onpointerleave = () => shared.point(-1);
    on("click", (_, item) => {
      if (host.data.follows) shared.select(rowAt(item));
      else if (host.data.click && rowAt(item) >= 0) shared.post({ kind: "look", name: host.data.click, value: shared.tree.labels[rowAt(item)] });
    });
  }

  sized(width, most) {
    const [natural, height] = this.host.data.size;
    const zoom = Math.min(width / natural, most / height, 1.6);
    return [Math.floor(natural * zoom), Math.floor(height * zoom)];
  }

  follow() {
    const { vega, data } = this.host;
    vega.set({ variety: shared.variety });
    if (!data.follows) return;
    const { cut } = shared;
    if (this.cut !== (this.cut = cut)) {
      const numbers = cut.of.map(({ number }) => number);
      vega.set({ count: cut.count, numbers, marks: numbers, colours: cut.of.map((cluster) => shared.colourOf(cluster).code) });
    }
    const lit = shared.group ?? cut.of[shared.selected];
    if (this.lit === (this.lit = lit)) return;
    const rows = new Uint8Array(cut.of.length);
    for (const row of shared.group ?? (lit ? shared.rowsOf(lit) : [])) rows[row] = 1;
    vega.set({ lit: lit ? Array.from(rows) : null });
  }
}

// A tree with its branch lengths takes its colours as a map does, but may be stretched.
class LengthsView extends PlaneView {
  sized(width, most) {
    return [width, Math.min(this.host.data.size[1], most)];
  }
}

class CurveView {
  constructor(host) {
    this.host = host;
  }

  follow() {
    this.host.vega.set({ count: shared.count, cut: shared.height });
  }
}

const VIEWS = { tree: TreeView, plane: PlaneView, lengths: LengthsView, curve: CurveView };

class Host {
  constructor(root) {
    this.root = Object.assign(root, { className: "dl-figure" });
    const resized = () => root.isConnected && this.current && this.fit();
    new ResizeObserver(resized).observe(root);
    addEventListener("resize", resized, { signal: (this.listening = new AbortController()).signal });
    shared.watch(root, () => this.refresh());
  }

  // Whether the figure is of the tree that is shared. In the middle of a rerun it may be of the one before.
  get current() {
    return Boolean(this.vega) && shared.ready && this.data.of === shared.tree.of;
  }

  addition(when = "later") {
    const addition = additions.get(`${when} ${this.data.key}`);
    return addition?.of === this.data.of ? addition : {};
  }

  async show(data) {
    if (hosts.get(data.key) !== this) hosts.get(data.key)?.close();
    hosts.set(data.key, this);
    // The same data come again when the theme changes, and are then drawn anew too.
    this.wanted = { ...data };
    this.root.ariaBusy = "true";
    if (!window.vegaEmbed) await import(new URL(data.vega, location.href));
    this.refresh();
  }

  refresh() {
    const data = this.wanted;
    if (!window.vegaEmbed || !data || !shared.ready || data.of !== shared.tree.of) return;
    if (this.data !== data) this.take(data);
    this.vega.load({ ...data.tables, ...this.addition().tables });
    this.view?.follow();
  }

  take(data) {
    const before = this.data;
    this.data = data;
    if (before?.spec !== data.spec || before.many !== data.many) {
      this.vega?.close();
      this.picture = make("div", { className: "picture" });
      const frame = make("div", { className: "frame" }, this.picture);
      this.root.replaceChildren(make("div", { className: "scroller" }, frame));
      this.vega = new VegaView(this.picture, data);
      this.vega.drawn = () => {
        this.root.ariaBusy = this.data === this.wanted && this.vega.view ? null : "true";
        this.view?.drawn?.();
      };
      this.view = VIEWS[data.kind] && new VIEWS[data.kind](this, frame);
    }
    const style = getComputedStyle(this.root);
    this.vega.load({ ...data.tables, ...this.addition().tables });
    this.vega.set({ ink: style.color, paper: style.getPropertyValue("--st-background-color"), ...data.values });
    this.vega.view?.description(data.description);
    this.view?.taken?.();
    this.fit();
    this.vega.draw("all");
  }

  fit() {
    const { size, margins, spare } = this.data;
    if (!size || !this.root.clientWidth) return;
    // `spare` is what the rest of the screen takes of the window's height.
    const most = spare ? Math.max(340, innerHeight - spare) : Infinity;
    const room = Math.floor(this.root.getBoundingClientRect().width);
    const [width, height] = this.view?.sized?.(room, most) ?? [room - 8, size[1]];
    this.vega.set({ width, height, ...(margins && { padding: { top: margins[0], bottom: margins[1], left: 0, right: 0 } }) });
  }

  close() {
    this.listening.abort();
    this.vega?.close();
  }
}

export default component((root, { part }) => {
  if (part === "addition") return (data) => (additions.set(`${data.when} ${data.key}`, data), hosts.get(data.key)?.refresh());
  const host = (root.host = new Host(root));
  return (data) => host.show(data);
});

// The host of every Altair figure. It outlives reruns, and gives its figure the page's size, colours and shared state.

import { component, make } from "./dom.js";
import { PlaneView } from "./plane_view.js";
import { shared } from "./shared.js";
import { TreeView } from "./tree_view.js";
import { VegaView } from "./vega_view.js";

/**
 * From `show` in charts.py. `spare` is what the rest of the screen takes of the window's height.
 * @typedef {{ key: string, of: string, vega: string, spec: string, tables: Record<string, string>,
 *   values: Record<string, any>, size: number[] | null, margins: number[] | null, description: string, many: boolean,
 *   kind: "" | "tree" | "plane" | "lengths" | "curve", follows: boolean, spare?: number | null,
 *   click?: string | null } & TreeOptions} FigureData
 * @typedef {{ titles?: string[], tools?: boolean, draggable?: boolean, selects?: boolean, facing?: boolean,
 *   marked?: number, cutTables?: import("./types.js").CutTable[],
 *   matches?: Record<number, [number, number][][]> }} TreeOptions
 *
 * From `add` in charts.py: what comes after a figure, such as ties.
 * @typedef {{ key: string, of: string, cut: string, tables: Record<string, string>, disagrees?: number[] }} Addition
 *
 * How a kind of figure behaves.
 * @typedef {{ follow(): void, taken?(): void, drawn?(): void,
 *   sized?(width: number, mostHeight: number, natural: number[]): number[] }} View
 */

/** @type {Map<string, Host>} */
const hosts = new Map();
/** @type {Map<string, Addition>} */
const additions = new Map();

/**
 * @param {Host} host
 * @param {HTMLElement} frame
 * @returns {View}
 */
function viewFor(host, frame) {
  const { kind } = host.data;
  if (kind === "tree") return new TreeView(host, frame);
  if (kind === "plane" || kind === "lengths") return new PlaneView(host, frame);
  return { follow: () => kind === "curve" && host.vega.set({ count: shared.count, cut: shared.height }) };
}

export class Host {
  // These are there once the first figure has been taken.
  /** @type {FigureData} */
  data;
  /** @type {VegaView} */
  vega;
  /** @type {View} */
  view;
  /**
   * The figure that Python sent last. It is taken once its tree is shared.
   * @type {FigureData | null}
   */
  wanted = null;
  listening = new AbortController();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    // The tests and the benchmarks find it there.
    Object.assign(root, { className: "dl-figure", host: this });
    const resized = () => root.isConnected && this.current && this.fit();
    new ResizeObserver(resized).observe(root);
    addEventListener("resize", resized, { signal: this.listening.signal });
    shared.watch(root, () => this.refresh());
  }

  get current() {
    return shared.isCurrent(this.data);
  }

  get addition() {
    const addition = additions.get(this.data.key);
    return addition?.of === this.data.of ? addition : null;
  }

  /** @param {FigureData} data */
  async show(data) {
    if (hosts.get(data.key) !== this) hosts.get(data.key)?.close();
    hosts.set(data.key, this);
    // The same data come again when the theme changes, and are then drawn anew too.
    this.wanted = { ...data };
    this.root.ariaBusy = "true";
    if (!window.vegaEmbed) await import(new URL(data.vega, location.href).href);
    this.refresh();
  }

  refresh() {
    if (!window.vegaEmbed || !this.wanted || !shared.isCurrent(this.wanted)) return;
    if (this.data === this.wanted) this.loadTables();
    else this.take(this.wanted);
    this.view.follow();
  }

  loadTables() {
    this.vega.load({ ...this.data.tables, ...this.addition?.tables });
  }

  /** @param {FigureData} data */
  take(data) {
    const isSameDrawing = this.data?.spec === data.spec && this.data.many === data.many;
    this.data = data;
    if (!isSameDrawing) this.build();
    const style = getComputedStyle(this.root);
    this.loadTables();
    this.vega.set({ ink: style.color, paper: style.getPropertyValue("--st-background-color"), ...data.values });
    this.vega.view?.description(data.description);
    this.view.taken?.();
    this.fit();
    this.vega.draw("all");
  }

  build() {
    this.vega?.close();
    const picture = make("div", { className: "picture" });
    const frame = make("div", { className: "frame" }, picture);
    this.root.replaceChildren(make("div", { className: "scroller" }, frame));
    this.vega = new VegaView(picture, this.data, () => {
      this.root.ariaBusy = this.data === this.wanted && this.vega.view ? null : "true";
      this.view.drawn?.();
    });
    this.view = viewFor(this, frame);
  }

  fit() {
    const { size, margins, spare } = this.data;
    if (!size || !this.root.clientWidth) return;
    const mostHeight = spare ? Math.max(340, innerHeight - spare) : Infinity;
    const room = Math.floor(this.root.getBoundingClientRect().width);
    const [width, height] = this.view.sized?.(room, mostHeight, size) ?? [room - 8, size[1]];
    this.vega.set({
      width,
      height,
      ...(margins && { padding: { top: margins[0], bottom: margins[1], left: 0, right: 0 } }),
    });
  }

  close() {
    this.listening.abort();
    this.vega?.close();
  }
}

export default component((root, /** @type {{ part?: "addition" } & FigureData & Addition} */ { part }) => {
  if (part === "addition") {
    return (data) => {
      additions.set(data.key, data);
      hosts.get(data.key)?.refresh();
    };
  }
  const host = new Host(root);
  return (data) => host.show(data);
});

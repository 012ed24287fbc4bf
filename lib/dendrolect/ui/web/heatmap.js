// A heatmap that scrolls under fixed labels: its tools, its size and the pointer. heatmap_painter.js paints it.

import { component, make, searchBox } from "./dom.js";
import { HeatmapPainter, LEAST_NAMED_CELL, STRIP } from "./heatmap_painter.js";
import { shared } from "./shared.js";
import { bytesOf } from "./store.js";
import { hideTip, showTip } from "./tip.js";
import { pinchFactor, toolButton } from "./tree_tools.js";

/** @import { HeatmapData } from "./heatmap_painter.js" */

const LARGEST_CELL = 48;
const MOST_WITHOUT_TOOLS = 14;

/**
 * The numbers behind each heatmap's shades, which arrive after them: by the element that brought them.
 * @type {Map<Element, { stamp: number, values: Float32Array }>}
 */
const numbers = new Map();

class Heatmap {
  // The size of a cell, or 0 to fit.
  zoom = 0;
  /**
   * What Python sent last. It is taken once its tree is shared.
   * @type {HeatmapData | null}
   */
  wanted = null;
  /** @type {HeatmapPainter} */
  painter;
  /**
   * The rows of the pair that was last pointed at.
   * @type {[number, number] | null}
   */
  pair = null;

  canvas = make("canvas", { role: "img" });
  whole = make("div", {}, this.canvas);
  scroller = make("div", { className: "scroller" }, this.whole);
  scale = make("span", { className: "scale" });
  input = searchBox("Find a variety");
  buttons = [
    toolButton("+", "Zoom in", () => this.zoomTo(this.painter.cell * 2)),
    toolButton("−", "Zoom out", () => this.zoomTo(this.painter.cell / 2)),
    toolButton("Fit", "Show the whole heatmap", () => this.zoomTo(0)),
  ];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.className = "dl-heatmap";
    root.append(make("div", { className: "dl-tools" }, this.scale, this.input, ...this.buttons), this.scroller);
    this.scroller.onscroll = () => this.current && this.draw();
    this.scroller.addEventListener("wheel", (event) => this.pinch(event), { passive: false });
    this.canvas.onpointermove = this.canvas.onpointerdown = (event) => this.point(event);
    this.canvas.onpointerleave = () => {
      hideTip();
      shared.point(-1);
    };
    this.canvas.onclick = () => this.click();
    this.input.ariaLabel = "Find a variety in the heatmap";
    this.input.oninput = () => {
      shared.sought = this.input.value;
      this.showFound(Math.max(this.painter.cell, 16));
      shared.tell();
    };
    new ResizeObserver(() => root.isConnected && this.current && this.layOut()).observe(root);
    document.fonts.ready.then(() => this.current && this.layOut());
    shared.watch(root, () => this.refresh());
  }

  get current() {
    return shared.isCurrent(this.painter?.data);
  }

  /** @param {HeatmapData} data */
  show(data) {
    this.wanted = { ...data };
    this.root.ariaBusy = "true";
    this.refresh();
  }

  refresh() {
    if (!this.wanted || !shared.isCurrent(this.wanted)) return;
    if (this.wanted === this.painter?.data) this.draw();
    else this.take(this.wanted);
  }

  /** @param {HeatmapData} data */
  take(data) {
    const size = shared.tree.labels.length;
    this.painter = new HeatmapPainter(this.canvas, data, getComputedStyle(this.root));
    const ramp = make("span", { className: "ramp" });
    ramp.style.background = `linear-gradient(to right, ${data.ramp.filter((_, at) => at % 51 === 0).map((shade) => `rgb(${shade})`)})`;
    this.scale.replaceChildren(
      make("span", {}, data.scale ? "100%" : "0"),
      ramp,
      make("span", {}, `${data.top} (${data.unit})`),
    );
    for (const tool of this.buttons) tool.hidden = size <= MOST_WITHOUT_TOOLS;
    // Where a click selects, the tree beside it has a Find.
    Object.assign(this.input, { hidden: size <= MOST_WITHOUT_TOOLS || data.click === "select", value: shared.sought });
    this.canvas.ariaLabel = `Heatmap of ${size} varieties: ${data.unit}`;
    this.canvas.style.cursor = data.click ? "pointer" : "default";
    this.layOut();
    // Another tree has the variety elsewhere.
    if (this.zoom) this.showFound(this.zoom);
    this.root.ariaBusy = null;
  }

  layOut() {
    const { painter, scroller, canvas } = this;
    const [size, names] = [painter.order.length, painter.roomForNames()];
    const most = painter.data.spare ? Math.max(340, innerHeight - painter.data.spare) : 720;
    const room = Math.min(this.root.clientWidth, most) - STRIP - 2;
    const named = (room - names) / size;
    const fitted = named >= LEAST_NAMED_CELL ? Math.min(44, named) : Math.min(room / size, LEAST_NAMED_CELL - 0.1);
    if (this.zoom <= fitted) this.zoom = 0;
    painter.cell = this.zoom || fitted;
    painter.margin = STRIP + (painter.cell >= LEAST_NAMED_CELL ? names : 0);
    const whole = Math.floor(painter.margin + size * painter.cell + 2);
    Object.assign(this.whole.style, { width: `${whole}px`, height: `${whole}px` });
    scroller.style.maxHeight = `${most}px`;
    const [width, height] = [Math.min(whole, scroller.clientWidth), Math.min(whole, scroller.clientHeight)];
    Object.assign(painter, { width, height });
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.draw();
  }

  draw() {
    const { painter, scroller } = this;
    painter.values = [...numbers.values()].find(({ stamp }) => stamp === painter.data.stamp)?.values;
    painter.paint(scroller.scrollLeft, scroller.scrollTop);
  }

  /**
   * @param {number} cell
   * @param {number} [place] the one on the diagonal that is to be in the middle; without it the middle stays
   */
  zoomTo(cell, place) {
    const { painter, scroller } = this;
    const x = place ?? (scroller.scrollLeft + (painter.width - painter.margin) / 2) / painter.cell;
    const y = place ?? (scroller.scrollTop + (painter.height - painter.margin) / 2) / painter.cell;
    this.zoom = Math.min(LARGEST_CELL, cell);
    this.layOut();
    scroller.scrollTo(
      x * painter.cell - (painter.width - painter.margin) / 2,
      y * painter.cell - (painter.height - painter.margin) / 2,
    );
  }

  /** @param {number} cell */
  showFound(cell) {
    if (shared.found >= 0) this.zoomTo(cell, this.painter.order.indexOf(shared.found) + 0.5);
  }

  /**
   * A pinch comes as a wheel with Ctrl.
   * @param {WheelEvent} event
   */
  pinch(event) {
    if (!this.current || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.zoomTo(this.painter.cell / pinchFactor(event));
  }

  /**
   * @param {PointerEvent} event
   * @returns {[number, number] | null}
   */
  pairAt({ offsetX, offsetY }) {
    const { order, margin, cell } = this.painter;
    const first = order[Math.floor((offsetY - margin + this.scroller.scrollTop) / cell)];
    const second = order[Math.floor((offsetX - margin + this.scroller.scrollLeft) / cell)];
    return Math.min(offsetX, offsetY) < margin || first === undefined || second === undefined ? null : [first, second];
  }

  /** @param {PointerEvent} event */
  point(event) {
    const pair = this.current ? this.pairAt(event) : null;
    this.pair = pair;
    showTip(
      event,
      pair ? `${pair.map((row) => shared.tree.labels[row]).join(" – ")}\n${this.painter.exactText(...pair)}` : "",
    );
    if (this.painter?.data.click === "select") shared.point(pair?.[0] ?? -1);
  }

  /** A click has whole pixels, and a cell may be smaller than one: so the pair is the one last pointed at. */
  click() {
    if (!this.pair) return;
    const [[first, second], { click }] = [this.pair, this.painter.data];
    if (click === "select") shared.select(first);
    else if (click && first !== second)
      shared.post({ kind: "pair", members: this.pair.map((row) => shared.tree.labels[row]) });
  }
}

export default component((root, /** @type {HeatmapData & { numbers: string }} */ first) => {
  if (first.numbers) {
    return (data) => {
      for (const element of numbers.keys()) if (!element.isConnected) numbers.delete(element);
      numbers.set(root, { stamp: data.stamp, values: new Float32Array(bytesOf(data.numbers).buffer) });
      shared.tell();
    };
  }
  const heatmap = new Heatmap(root);
  return (data) => heatmap.show(data);
});

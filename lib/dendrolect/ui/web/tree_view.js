// Exploring a figure of trees: the shared cut, pointing, selecting and zooming. All of it only sets parameters.

import { CutHandle } from "./cut_handle.js";
import { clustersAt, partedAt } from "./cuts.js";
import { changeDetector } from "./dom.js";
import { shared } from "./shared.js";
import { hideTip, showTip } from "./tip.js";
import { pinchFactor, treeTools } from "./tree_tools.js";
import { counted, formatNumber, percent } from "./words.js";

/** @import { Span } from "./types.js" */
/**
 * A row of the table `nodes`, which figures/dendrogram.py describes.
 * @typedef {Span & { panel: number, row: number, x: number, up: number, y: number, y0: number, y1: number,
 *   born: number, split: number, support?: number | null }} TreeNode
 * @typedef {{ x: number, y: number }} Point
 */

const FEWEST_ROWS = 6;
const MOST_LISTED = 5;
// In pixels.
const LEAST_NAMED_ROW = 9;
const ROOMY_ROW = 16;
const NEAR_A_BRANCH = 5;
const STRIP = 26;
// A subtree under so many pixels is drawn as one line. Its own lines would run together into a block of colour.
const FINEST = 4;

/**
 * How far a number lies outside the stretch between two others.
 * @param {number} at
 * @param {number} a
 * @param {number} b
 */
function beyond(at, a, b) {
  return Math.max(Math.min(a, b) - at, at - Math.max(a, b), 0);
}

/**
 * @param {number[]} places among the leaves
 * @returns {Span[]}
 */
function runsOf(places) {
  /** @type {Span[]} */
  const runs = [];
  for (const place of places.sort((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last?.end === place) last.end++;
    else runs.push({ start: place, end: place + 1 });
  }
  return runs;
}

export class TreeView {
  // How many leaves there are, and how many are in sight.
  size = 0;
  rows = 0;
  // By panel: the first leaf in sight, the end of the axis, the height of the cut, and each row's place among the leaves.
  /** @type {number[]} */
  firsts = [];
  /** @type {number[]} */
  ends = [];
  /** @type {number[]} */
  heights = [];
  /** @type {number[][]} */
  places = [];
  /**
   * The line that is being dragged.
   * @type {{ panel: number, height: number } | null}
   */
  dragged = null;
  /**
   * Where the pointer went down, and the view at that moment.
   * @type {{ y: number, firsts: number[] } | null}
   */
  pressed = null;
  /** @type {{ node?: TreeNode, rows: number[] | null }} */
  hovered = { rows: null };
  // What has been drawn, so that it is not drawn again.
  paintedCut = "";
  /** @type {unknown[]} */
  marked = [];
  isOtherTree = changeDetector();

  /**
   * @param {import("./figure.js").Host} host
   * @param {HTMLElement} frame
   */
  constructor(host, frame) {
    this.host = host;
    this.frame = frame;
    this.vega = host.vega;
    const { values, titles = [], draggable } = host.data;
    /** @type {number} */
    this.panels = values.ends.length;
    /** @type {CutHandle[]} */
    this.handles = draggable
      ? titles.map((title, panel) => new CutHandle(this, panel, title ? `Cut, ${title}` : "Cut"))
      : [];
    frame.append(...this.handles.map(({ element }) => element));
    this.tools = treeTools(this);
    host.root.prepend(this.tools.element);
    frame.onpointerdown = (event) => {
      this.pressed = event.button === 0 ? { y: event.clientY, firsts: this.firsts } : null;
    };
    frame.onpointermove = (event) =>
      event.buttons & 1 && this.pressed && this.zoomed ? this.pan(event, this.pressed) : this.point(event);
    frame.onpointerleave = () => {
      shared.point(-1);
      hideTip();
    };
    frame.onclick = (event) => this.click(event);
    frame.ondblclick = (event) => this.doubleClick(event);
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /**
   * One of the drawing's parameters, which figures/tree_drawing.py describes.
   * @param {string} name
   */
  signal(name) {
    return this.vega.view?.signal(name) ?? 0;
  }

  /** @returns {TreeNode[]} */
  get nodes() {
    return this.vega.rows.nodes;
  }

  get top() {
    return this.host.data.margins?.[0] ?? 0;
  }

  get zoomed() {
    return this.rows < this.size;
  }

  get thinned() {
    return (2 * this.vega.values.height) / this.rows < FINEST;
  }

  get isLive() {
    return this.host.current && Boolean(this.vega.view);
  }

  /** @param {number} panel */
  table(panel) {
    return this.host.data.cutTables?.[panel] ?? shared.tree;
  }

  /** Python has sent the figure, or sent it anew. */
  taken() {
    const { values, tools, of } = this.host.data;
    const hadTree = this.size > 0;
    this.tools.element.hidden = !tools;
    Object.assign(this, { paintedCut: "", marked: [], size: values.rows });
    this.places = Array.from({ length: this.panels }, () => []);
    for (const { panel, row, y } of this.vega.rows.leaves) this.places[panel][row] = y;
    if (this.isOtherTree(of)) {
      this.look(values.firsts, this.size);
      if (hadTree && tools) this.showFound();
    } else {
      this.look(this.firsts, this.rows);
    }
    this.vega.set({ finest: FINEST });
  }

  /**
   * @param {number} width
   * @param {number} mostHeight
   * @param {number[]} natural
   */
  sized(width, mostHeight, natural) {
    return [Math.max(width, this.panels * 190 + 100), Math.min(natural[1], mostHeight)];
  }

  drawn() {
    if (this.isLive) for (const handle of this.handles) handle.place();
  }

  recut() {
    const [{ cutTables, matches }, { count, key }, addition] = [this.host.data, shared, this.host.addition];
    if (this.paintedCut !== key) {
      this.paintedCut = key;
      // Several trees are compared by the line alone.
      const cuts = cutTables?.map((table, panel) =>
        clustersAt(table, partedAt(table, count), matches?.[count]?.[panel]),
      ) ?? [shared.cut];
      this.vega.set({ parted: !cutTables && shared.byHand.length ? shared.cut.parted : null });
      const colours = cuts.map(({ of }) => of.map((cluster) => shared.colourOf(cluster).code));
      this.vega.set({
        count: cuts[0].clusters.length,
        colours,
        numbers: cuts.map(({ of }) => of.map((cluster) => cluster.number)),
      });
    }
    this.heights = cutTables?.map((table) => table.heights[count - 1]) ?? [shared.height];
    if (this.dragged) this.heights[this.dragged.panel] = this.dragged.height;
    this.vega.set({ cuts: this.heights, disagrees: (addition?.cut === key && addition.disagrees) || null });
    if (!this.dragged && this.heights[0] > this.ends[0] && this.zoomed) this.look(this.firsts, this.rows);
  }

  follow() {
    const { follows, selects } = this.host.data;
    if (follows) this.recut();
    this.mark();
    this.tools.follow();
    if (!selects) return;
    if (shared.zoomTo) this.zoomInto(shared.zoomTo);
    shared.zoomTo = null;
  }

  /** A band lies behind each run of leaves that is pointed at or selected. */
  mark() {
    const { selects, facing, marked = -1 } = this.host.data;
    const variety = shared.variety >= 0 ? shared.variety : marked;
    const selected = selects ? shared.selection : undefined;
    const state = [variety, shared.group, selected?.start, selected?.end];
    if (state.every((part, at) => part === this.marked[at])) return;
    this.marked = state;
    const rows = shared.group ?? (variety >= 0 ? [variety] : []);
    const bands = this.places.flatMap((places, panel) =>
      runsOf(rows.map((row) => places[row])).map((run) => ({ ...run, panel, selected: false })),
    );
    if (selected && !bands.some(({ start, end }) => start === selected.start && end === selected.end)) {
      bands.push({ start: selected.start, end: selected.end, panel: 0, selected: true });
    }
    // A band reaches as far as its fork, where there are few enough to look each up.
    this.vega.fill(
      "bands",
      bands.map((band) => ({ ...band, x: (bands.length < 20 && this.nodeOver(band)?.x) || 0 })),
    );
    const label = this.vega.rows.leaves[variety]?.label;
    this.vega.fill(
      "pointed",
      label ? this.places.map((places, panel) => ({ panel, y: places[variety], label, room: 7 * label.length })) : [],
    );
    if (facing) this.vega.set({ variety });
  }

  /** @param {Span & { panel: number }} leaves */
  nodeOver({ panel, start, end }) {
    return this.nodes.find((node) => node.start === start && node.end === end && node.panel === panel);
  }

  /** @param {MouseEvent} event */
  place({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top - this.top };
  }

  /**
   * @param {number} panel
   * @param {number} height
   * @returns {number}
   */
  xOf(panel, height) {
    return (
      this.signal("zeros")[panel] +
      this.signal("signs")[panel] * this.signal("reach") * Math.min(1, height / this.ends[panel])
    );
  }

  /**
   * @param {number} panel
   * @param {number} x
   */
  heightAt(panel, x) {
    return ((x - this.signal("zeros")[panel]) * this.signal("signs")[panel] * this.ends[panel]) / this.signal("reach");
  }

  /**
   * A thin cluster's number is pushed away from its leaves, so only the drawing knows where it is.
   * @param {Point} point
   */
  taggedAt({ x, y }) {
    const marks = this.vega.view?.scenegraph().root.items[0].items ?? [];
    const tags = marks.find(({ marktype, items }) => marktype === "rect" && items[0]?.datum.spot !== undefined);
    const tag = tags?.items.find(({ bounds }) => bounds.contains(x, y));
    return tag ? this.nodeOver(tag.datum) : undefined;
  }

  /**
   * In pixels.
   * @param {TreeNode} node
   * @param {number} x
   * @param {number} leaf the pointer's place among the leaves
   */
  distanceTo(node, x, leaf) {
    const [from, to, rowHeight] = [
      this.xOf(node.panel, node.x),
      this.xOf(node.panel, node.up),
      this.signal("rowHeight"),
    ];
    const stem = Math.hypot(beyond(x, from, to), (leaf - node.y) * rowHeight);
    if (node.end - node.start === 1) return stem;
    return Math.min(stem, Math.hypot(x - from, beyond(leaf, node.y0, node.y1) * rowHeight) - 1);
  }

  /**
   * What is under the pointer: a leaf by its name, a cluster by its strip or number, the nearest branch, or a saved cut.
   * @param {MouseEvent} event
   * @returns {{ node?: TreeNode, savedCut?: string }}
   */
  under(event) {
    const { x, y } = this.place(event);
    const tagged = this.taggedAt({ x, y });
    if (tagged || y < 0 || y >= this.signal("height")) return { node: tagged };
    const panel = Math.max(0, Math.min(this.panels - 1, Math.floor((x / this.signal("width")) * this.panels)));
    const outwards = (this.signal("zeros")[panel] - x) * this.signal("signs")[panel];
    const share = (outwards - STRIP) / this.signal("savedRoom");
    const lane = this.vega.rows.lanes?.find((own) => own.lane <= share && share < own.lane + own.share);
    if (lane) return { savedCut: lane.letter };
    const leaf = this.firsts[panel] + y / this.signal("rowHeight") - 0.5;
    const slack = NEAR_A_BRANCH / this.signal("rowHeight");
    const nodes = this.nodes.filter(
      (node) => node.panel === panel && node.start - 1 <= leaf + slack && leaf - slack < node.end,
    );
    if (outwards > 0) {
      const [isOnStrip, row, parted] = [
        outwards < STRIP && this.signal("cuts"),
        Math.round(leaf),
        this.signal("parted"),
      ];
      /** @type {(fork: number) => boolean} */
      const isParted = (fork) =>
        !isOnStrip ? fork <= this.size : parted ? parted[fork] : fork <= this.signal("count");
      return {
        node: nodes.find(
          ({ start, end, born, split }) => start <= row && row < end && isParted(born) && !isParted(split),
        ),
      };
    }
    const near = nodes
      .map((node) => ({ node, pixels: this.distanceTo(node, x, leaf) }))
      .filter(({ pixels }) => pixels <= NEAR_A_BRANCH);
    return { node: near.sort((a, b) => a.pixels - b.pixels)[0]?.node };
  }

  /** @param {TreeNode} leaf */
  leafInWords({ panel, row, start }) {
    const group = this.vega.rows.groups?.find((run) => run.start <= start && start < run.end);
    return [
      shared.tree.labels[row],
      this.signal("cuts") && `cluster ${this.signal("numbers")[panel][row]}`,
      group && `known group: ${group.value}`,
    ];
  }

  /**
   * @param {TreeNode} fork
   * @param {number[]} rows
   */
  forkInWords({ panel, x, y, support }, rows) {
    const scale = this.host.data.values.scales[panel];
    return [
      `${counted(rows.length, "variety")}, joined at ${scale ? `${percent(x, scale)}% similarity` : `height ${formatNumber(x)}`}`,
      rows.length <= MOST_LISTED && rows.map((row) => shared.tree.labels[row]).join(", "),
      typeof support === "number" && `support ${support}%`,
      this.vega.rows.ties.some((tie) => tie.panel === panel && tie.x === x && tie.y === y) && "rests on a tie",
      rows.length < this.rows && this.size > 20 && "Double-click to zoom in",
    ];
  }

  /** @param {PointerEvent} event */
  point(event) {
    if (!this.isLive) return;
    const { node, savedCut } = this.under(event);
    const takesClick = savedCut || (node && this.host.data.selects);
    this.frame.style.cursor = takesClick ? "pointer" : this.zoomed ? "grab" : "";
    if (this.hovered.node !== node) {
      const places = node && node.end - node.start > 1 ? this.places[node.panel] : null;
      this.hovered = {
        node,
        rows:
          node && places
            ? [...places.keys()].filter((row) => node.start <= places[row] && places[row] < node.end)
            : null,
      };
    }
    const { rows } = this.hovered;
    shared.point(node && !rows ? node.row : -1, rows);
    if (!node) showTip(event, savedCut ? `Restore the saved cut ${savedCut}` : "");
    else showTip(event, (rows ? this.forkInWords(node, rows) : this.leafInWords(node)).filter(Boolean).join("\n"));
  }

  /** @param {MouseEvent} event */
  click(event) {
    const hasMoved = Math.abs(event.clientY - (this.pressed?.y ?? event.clientY)) > 4;
    if (!this.isLive || !this.host.data.selects || event.detail > 1 || hasMoved) return;
    const { node, savedCut } = this.under(event);
    if (savedCut) shared.post({ kind: "restore cut", letter: savedCut });
    else if (node) shared.selectBranch(node);
    else shared.select(-1);
  }

  /** @param {MouseEvent} event */
  doubleClick(event) {
    const { node } = this.under(event);
    if (node && node.end - node.start > 1) this.zoomInto(node);
    else this.zoomBy(node ? 0.5 : Infinity, this.place(event).y / this.signal("height"));
  }

  /**
   * Shows so many rows from these on. One tree's axis then ends at its highest fork in sight, or at the cut.
   * @param {number[]} firsts
   * @param {number} rows
   */
  look(firsts, rows) {
    this.rows = Math.min(this.size, Math.max(FEWEST_ROWS, rows));
    this.firsts = firsts.map((first) => Math.max(0, Math.min(first, this.size - this.rows)));
    this.ends = this.host.data.values.ends;
    if (this.zoomed && this.panels === 1) {
      const [first] = this.firsts;
      const inSight = this.nodes.filter(({ start, end }) => start >= first - 0.5 && end <= first + this.rows + 0.5);
      const top = Math.max(this.host.data.follows ? shared.height : 0, ...inSight.map(({ x }) => x));
      this.ends = [Math.min(1.1 * top || Infinity, this.ends[0])];
    }
    this.frame.style.touchAction = this.zoomed ? "pan-x" : "";
    this.vega.set({ firsts: this.firsts, rows: this.rows, ends: this.ends });
    this.tools.follow();
  }

  /**
   * @param {number} factor
   * @param {number} [at] the place that stays where it is, as a share of the plot's height
   */
  zoomBy(factor, at) {
    const rows = Math.max(FEWEST_ROWS, Math.min(this.size, this.rows * factor));
    const selected = at === undefined && factor < 1 && this.host.data.selects && shared.selection;
    if (selected) this.look([(selected.start + selected.end - rows) / 2], rows);
    else
      this.look(
        this.firsts.map((first) => first + (this.rows - rows) * (at ?? 0.5)),
        rows,
      );
  }

  /** @param {Span} span */
  zoomInto({ start, end }) {
    const rows = Math.max(end - start, FEWEST_ROWS);
    this.look(
      this.firsts.map(() => (start + end - rows) / 2),
      rows,
    );
  }

  /** Brings the variety that is sought into view, near enough for its name. */
  showFound() {
    const [{ found }, { height }] = [shared, this.vega.values];
    if (found < 0) return;
    const rows = height / this.rows >= LEAST_NAMED_ROW ? this.rows : Math.floor(height / ROOMY_ROW);
    this.look(
      this.places.map((places) => Math.round(places[found] - rows / 2)),
      rows,
    );
  }

  /**
   * @param {PointerEvent} event
   * @param {{ y: number, firsts: number[] }} pressed
   */
  pan(event, { y, firsts }) {
    this.look(
      firsts.map((first) => first - (event.clientY - y) / this.signal("rowHeight")),
      this.rows,
    );
  }

  /**
   * A pinch comes as a wheel with Ctrl. The plain wheel scrolls a zoomed tree, and otherwise the page.
   * @param {WheelEvent} event
   */
  wheel(event) {
    const zooms = event.ctrlKey || event.metaKey;
    if (!this.host.current || !(zooms || (this.zoomed && event.deltaY))) return;
    event.preventDefault();
    if (zooms) this.zoomBy(pinchFactor(event), this.place(event).y / this.signal("height"));
    else
      this.look(
        this.firsts.map((first) => first + event.deltaY / this.signal("rowHeight")),
        this.rows,
      );
  }
}

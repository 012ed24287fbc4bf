// Exploring a figure of trees: the shared cut, pointing, selecting and zooming. All of it only sets parameters.

import { cutHandle } from "./cut_handle.js";
import { clustersAt } from "./cuts.js";
import { counted, heightInWords, shared, showTip } from "./shared.js";
import { treeTools } from "./tree_tools.js";

const FEWEST_ROWS = 6;
const MOST_LISTED = 5;
// Pixels: the least row that has a name, a roomy one, and how near the pointer must be to a branch.
const NAMED = 9;
const ROOMY = 16;
const NEAR = 5;
// A subtree under so many pixels is drawn as one line. Its own lines would run together into a block of colour.
const FINEST = 4;

export class TreeView {
  // The line that is being dragged, as { panel, height }.
  dragged = null;

  constructor(host, frame) {
    Object.assign(this, { host, frame, vega: host.vega });
    const { tools, values, titles } = host.data;
    this.panels = values.ends.length;
    this.handles = host.data.draggable ? titles.map((title, panel) => cutHandle(this, panel, title ? `Cut, ${title}` : "Cut")) : [];
    frame.append(...this.handles);
    this.tools = treeTools(this);
    this.tools.hidden = !tools;
    host.root.prepend(this.tools);
    frame.onpointerdown = (event) => (this.pressed = event.button === 0 && { y: event.clientY, firsts: this.firsts });
    frame.onpointermove = (event) => (event.buttons & 1 && this.pressed && this.zoomed ? this.pan(event) : this.point(event));
    frame.onpointerleave = (event) => (shared.point(-1), showTip(event, ""));
    frame.onclick = (event) => this.click(event);
    frame.ondblclick = (event) => {
      const { node } = this.under(event);
      node && node.end - node.start > 1 ? this.zoomInto(node) : this.zoomBy(node ? 0.5 : Infinity, this.place(event).y / this.signal("height"));
    };
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  signal(name) {
    return this.vega.view?.signal(name) ?? 0;
  }

  get top() {
    return this.host.data.margins[0];
  }

  get zoomed() {
    return this.rows < this.size;
  }

  get thinned() {
    return (2 * this.vega.values.height) / this.rows < FINEST;
  }

  // Those of several trees come after their picture.
  table(panel) {
    return this.panels > 1 ? this.host.addition("cuts").cutTables?.[panel] : shared.tree;
  }

  // Python has sent the figure, or sent it anew.
  taken() {
    const { values, tools } = this.host.data;
    this.tools.hidden = !tools;
    this.count = this.marked = null;
    [this.nodes, this.size] = [this.vega.rows.nodes, values.rows];
    // By panel: each row's place among the leaves.
    this.places = Array.from({ length: this.panels }, () => []);
    for (const { panel, row, y } of this.vega.rows.leaves) this.places[panel][row] = y;
    const sameTree = this.of === (this.of = this.host.data.of);
    sameTree ? this.look(this.firsts, this.rows) : this.look(values.firsts, this.size);
    if (!sameTree && this.hadTree && shared.found >= 0 && tools) this.bringIntoView(shared.found);
    this.hadTree = true;
    this.vega.set({ finest: FINEST });
  }

  sized(width, most) {
    return [Math.max(width, this.panels * 190 + 100), Math.min(this.host.data.size[1], most)];
  }

  drawn() {
    if (this.host.current && this.vega.view) this.handles.forEach((handle) => handle.place());
  }

  // Of several trees, Python sends the colours at its own count first, and the tables for all others after the picture.
  recut() {
    const [{ first }, { cutTables, matches }, later] = [this.host.data, this.host.addition("cuts"), this.host.addition()];
    const given = ((first?.count === shared.count || !cutTables) && first) || false;
    if (this.count !== shared.count || this.given !== given) {
      [this.count, this.given] = [shared.count, given];
      const cuts = given ? [] : (cutTables?.map((table, panel) => clustersAt(table, shared.count, matches[shared.count]?.[panel])) ?? [shared.cut]);
      this.vega.set({
        count: given.count ?? shared.count,
        colours: given.colours ?? cuts.map(({ of }) => of.map((cluster) => shared.colourOf(cluster).code)),
        numbers: given.numbers ?? cuts.map(({ of }) => of.map((cluster) => cluster.number)),
      });
    }
    const heights = given.cuts ?? cutTables?.map((table) => table.heights[shared.count - 1]) ?? [shared.height];
    this.heights = heights.map((height, panel) => (this.dragged?.panel === panel ? this.dragged.height : height));
    this.vega.set({ cuts: this.heights, disagrees: (later.count === shared.count && later.disagrees) || null });
    if (!this.dragged && this.heights[0] > this.ends[0] && this.zoomed) this.look(this.firsts, this.rows);
  }

  follow() {
    const { data } = this.host;
    this.nodes = this.vega.rows.nodes;
    if (data.follows) this.recut();
    this.mark();
    this.tools.follow();
    if (shared.zoomTo && data.selects) this.zoomInto(shared.zoomTo);
    if (data.selects) shared.zoomTo = null;
  }

  // A band lies behind each run of leaves that is pointed at or selected.
  mark() {
    const { selects, marked = -1 } = this.host.data;
    const [variety, selected] = [shared.variety >= 0 ? shared.variety : marked, selects && shared.cut.of[shared.selected]];
    const state = [variety, shared.group, selected && `${selected.start} ${selected.end}`];
    if (this.marked?.every((part, at) => part === state[at])) return;
    this.marked = state;
    const bands = this.places.flatMap((places, panel) => {
      const runs = [];
      for (const y of (shared.group ?? (variety >= 0 ? [variety] : [])).map((row) => places[row]).sort((a, b) => a - b)) {
        runs.at(-1)?.end === y ? runs.at(-1).end++ : runs.push({ panel, start: y, end: y + 1 });
      }
      return runs;
    });
    if (selected && !bands.some(({ start, end }) => start === selected.start && end === selected.end)) bands.push({ panel: 0, start: selected.start, end: selected.end, selected: true });
    const heightOf = ({ panel, start, end }) => (end - start > 1 && bands.length < 20 && this.nodes.find((n) => n.start === start && n.end === end && n.panel === panel)?.x) || 0;
    this.vega.fill("bands", bands.map((band) => ({ ...band, x: heightOf(band) })));
    const { label } = this.vega.rows.leaves[variety] ?? {};
    this.vega.fill("pointed", label ? this.places.map((places, panel) => ({ panel, y: places[variety], label, room: 7 * label.length })) : []);
    if (this.host.data.facing) this.vega.set({ variety });
  }

  place({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top - this.top };
  }

  xOf(panel, height) {
    return this.signal("zeros")[panel] + this.signal("signs")[panel] * this.signal("reach") * Math.min(1, height / this.ends[panel]);
  }

  heightAt(panel, x) {
    return ((x - this.signal("zeros")[panel]) * this.signal("signs")[panel] * this.ends[panel]) / this.signal("reach");
  }

  // A thin cluster's number is pushed away from its leaves, so only the drawing knows where it is.
  taggedAt({ x, y }) {
    const marks = this.vega.view?.scenegraph().root.items[0].items ?? [];
    const tags = marks.find(({ marktype, items }) => marktype === "rect" && items[0]?.datum.spot !== undefined);
    const tag = tags?.items.find(({ bounds }) => bounds.contains(x, y))?.datum;
    return tag && this.nodes.find(({ panel, start, end }) => panel === tag.panel && start === tag.start && end === tag.end);
  }

  // The node under the pointer: a leaf by its name, a cluster by its strip or number, or the nearest branch. Or a saved cut.
  under(event) {
    const { x, y } = this.place(event);
    const panel = Math.max(0, Math.min(this.panels - 1, Math.floor((x / this.signal("width")) * this.panels)));
    const [rowHeight, out] = [this.signal("rowHeight"), (this.signal("zeros")[panel] - x) * this.signal("signs")[panel]];
    const leaf = this.firsts[panel] + y / rowHeight - 0.5;
    const tagged = this.taggedAt({ x, y });
    if (tagged || y < 0 || y >= this.signal("height")) return { node: tagged };
    const nodes = this.nodes.filter((node) => node.panel === panel && node.start - 1 <= leaf + NEAR / rowHeight && leaf - NEAR / rowHeight < node.end);
    const holds = (node) => node.start <= Math.round(leaf) && Math.round(leaf) < node.end;
    const share = (out - 26) / this.signal("savedRoom");
    const saved = share >= 0 && share < 1 && this.vega.rows.lanes?.find((lane) => lane.lane <= share && share < lane.lane + lane.share);
    if (saved) return { saved };
    if (out > 0) {
      const count = out < 26 && this.signal("cuts") ? this.signal("count") : this.size;
      return { node: nodes.find((node) => holds(node) && node.born <= count && count < node.split) };
    }
    const beyond = (at, ends) => Math.max(Math.min(...ends) - at, at - Math.max(...ends), 0);
    const distance = (node) => {
      const [from, to] = [this.xOf(panel, node.x), this.xOf(panel, node.up)];
      const stem = Math.hypot(beyond(x, [from, to]), (leaf - node.y) * rowHeight);
      return node.end - node.start > 1 ? Math.min(stem, Math.hypot(x - from, beyond(leaf, [node.y0, node.y1]) * rowHeight) - 1) : stem;
    };
    const [nearest] = nodes.map((node) => [distance(node), node]).filter(([pixels]) => pixels <= NEAR).sort(([a], [b]) => a - b);
    return { node: nearest?.[1] };
  }

  point(event) {
    if (!this.host.current || !this.vega.view) return;
    const { node, saved } = this.under(event);
    const size = node ? node.end - node.start : 0;
    this.frame.style.cursor = saved || (node && this.host.data.selects) ? "pointer" : this.zoomed ? "grab" : "";
    if (this.hovered?.node !== node) {
      const places = node && this.places[node.panel];
      this.hovered = { node, rows: size > 1 ? [...places.keys()].filter((row) => node.start <= places[row] && places[row] < node.end) : null };
    }
    shared.point(size === 1 ? node.row : -1, this.hovered?.rows ?? null);
    const group = size === 1 && this.vega.rows.groups?.find(({ start, end }) => start <= node.start && node.start < end);
    const lines = [
      saved && `Restore the saved cut ${saved.letter}`,
      size === 1 && shared.tree.labels[node.row],
      size === 1 && this.signal("cuts") && `cluster ${this.signal("numbers")[node.panel][node.row]}`,
      group && `known group: ${group.value}`,
      size > 1 && `${counted(size, "variety", "varieties")}, joined at ${heightInWords(node.x, this.host.data.values.scales[node.panel])}`,
      size > 1 && size <= MOST_LISTED && this.hovered.rows.map((row) => shared.tree.labels[row]).join(", "),
      size > 1 && typeof node.support === "number" && `support ${node.support}%`,
      size > 1 && this.vega.rows.ties.some(({ panel, x, y }) => panel === node.panel && x === node.x && y === node.y) && "rests on a tie",
      size > 1 && size < this.rows && this.size > 20 && "Double-click to zoom in",
    ];
    showTip(event, lines.filter(Boolean).join("\n"));
  }

  click(event) {
    const moved = Math.abs(event.clientY - (this.pressed?.y ?? event.clientY)) > 4;
    if (!this.host.current || !this.vega.view || !this.host.data.selects || event.detail > 1 || moved) return;
    const { node, saved } = this.under(event);
    if (saved) return shared.post({ kind: "restore cut", letter: saved.letter });
    shared.select(node && shared.count < node.split ? node.row : -1);
  }

  // Shows so many rows from these on. One tree's axis then ends at its highest fork in sight, or at the cut.
  look(firsts, rows) {
    this.rows = Math.max(Math.min(FEWEST_ROWS, this.size), Math.min(this.size, rows));
    this.firsts = firsts.map((first) => Math.max(0, Math.min(first, this.size - this.rows)));
    this.ends = this.host.data.values.ends;
    if (this.zoomed && this.panels === 1) {
      const [first, cut] = [this.firsts[0], this.host.data.follows ? shared.height : 0];
      const top = this.nodes.reduce((top, { start, end, x }) => (start >= first - 0.5 && end <= first + this.rows + 0.5 ? Math.max(top, x) : top), cut);
      this.ends = [Math.min(1.1 * top || Infinity, this.ends[0])];
    }
    this.frame.style.touchAction = this.zoomed ? "pan-x" : "";
    this.vega.set({ firsts: this.firsts, rows: this.rows, ends: this.ends });
    this.tools.follow();
  }

  // `at` is the place that stays where it is, as a share of the plot's height.
  zoomBy(factor, at) {
    const rows = Math.max(FEWEST_ROWS, Math.min(this.size, this.rows * factor));
    const selected = at === undefined && factor < 1 && this.host.data.selects && shared.cut.of[shared.selected];
    if (selected) this.look([(selected.start + selected.end - rows) / 2], rows);
    else this.look(this.firsts.map((first) => first + (this.rows - rows) * (at ?? 0.5)), rows);
  }

  zoomInto({ start, end }) {
    const rows = Math.max(end - start, FEWEST_ROWS);
    this.look(this.firsts.map(() => (start + end - rows) / 2), rows);
  }

  bringIntoView(row) {
    const { height } = this.vega.values;
    const rows = height / this.rows >= NAMED ? this.rows : Math.floor(height / ROOMY);
    this.look(this.places.map((places) => Math.round(places[row] - rows / 2)), rows);
  }

  pan(event) {
    this.look(this.pressed.firsts.map((first) => first - (event.clientY - this.pressed.y) / this.signal("rowHeight")), this.rows);
  }

  // A pinch comes as a wheel with Ctrl. The plain wheel scrolls a zoomed tree, and otherwise the page.
  wheel(event) {
    const zooms = event.ctrlKey || event.metaKey;
    if (!this.host.current || !(zooms || (this.zoomed && event.deltaY))) return;
    event.preventDefault();
    if (zooms) this.zoomBy(Math.exp(Math.max(-50, Math.min(50, event.deltaY)) / 100), this.place(event).y / this.signal("height"));
    else this.look(this.firsts.map((first) => first + event.deltaY / this.signal("rowHeight")), this.rows);
  }
}

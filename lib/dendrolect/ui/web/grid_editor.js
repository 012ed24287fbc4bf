// Editing in the grid. AG Grid, in its own frame, only draws the cells; grid_model.js says what they hold.
//
// One input lies over the current cell and keeps the focus. AG Grid's own editor is made only after the first key, and
// so drops quick letters, dead keys and input methods.

import { make } from "./dom.js";
import { shown, tidy, travel } from "./grid_model.js";
import { sync } from "./sync.js";

const MOST_PASTED = 5000;
// The cursor and the sorting outlast a change of screen.
let view = {};

// Measuring each cell would take too long on an atlas.
const lettersWide = (text) => text.length + 0.6 * (text.match(/[mwMWæœɯʤʧʥʨшщжю]/g)?.length ?? 0);

export function historyKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
}

class Editor {
  marked = new Set();
  widths = new Map();

  constructor({ api, window: { document, frameElement } }) {
    Object.assign(this, { api, document, frameElement, frame: document.querySelector(".ag-root-wrapper") });
    const properties = { id: "cell-input", maxLength: 2000, spellcheck: false, autocomplete: "off", hidden: true };
    this.input = Object.assign(this.frame.appendChild(document.createElement("input")), properties);
    this.input.oninput = () => this.input.classList.add("writing");
    this.input.onblur = () => this.finish();
    this.input.onkeydown = (event) => this.key(event);
    this.input.onpaste = (event) => this.paste(event);
    this.frame.addEventListener("mousedown", (event) => this.click(event));
    document.addEventListener("copy", (event) => this.copy(event));
    document.defaultView.addEventListener("pagehide", () => this.finish());
    for (const change of ["bodyScroll", "columnResized", "modelUpdated", "viewportChanged", "virtualColumnsChanged", "gridSizeChanged"]) {
      api.addEventListener(change, () => [0, 60].forEach((delay) => setTimeout(() => this.follow(), delay)));
    }
    api.addEventListener("sortChanged", () => {
      view.sort = api.getColumnState().filter(({ sort }) => sort).map(({ colId, sort }) => ({ colId, sort }));
    });
    sync.typing.set(frameElement, () => this.finish());
    const href = new URL("grid_editor.css", import.meta.url);
    document.head.append(make("link", { rel: "stylesheet", href, onload: () => (document.body.dataset.ready = "") }));
    sync.watch(frameElement, () => this.refresh());
  }

  get alive() {
    return this.frameElement.isConnected && this.frameElement.contentDocument === this.document && !this.api.isDestroyed();
  }

  get writing() {
    return this.input.classList.contains("writing");
  }

  // A column grows with its words, and keeps a width that the user has given it until then.
  grows(at) {
    const lengths = Array.from({ length: 41 }, (_, row) => lettersWide(this.grid.text(row - 1, at)));
    const width = Math.max(at < 0 ? 110 : 76, Math.min(240, 9.8 * Math.max(...lengths) + 22));
    return width > (this.widths.get(at) ?? 0) && this.widths.set(at, width);
  }

  column(at, grown) {
    const isItem = at < this.grid.items;
    return {
      colId: String(at),
      headerName: at < 0 ? "" : isItem ? String(at + 1) : "about",
      headerTooltip: "Click to sort the view. The analysis keeps the order of the rows.",
      pinned: at < 0 ? "left" : null,
      width: grown ? this.widths.get(at) : undefined,
      cellDataType: false,
      comparator: (a, b) => a.localeCompare(b, undefined, { numeric: true }),
      valueGetter: ({ data }) => this.grid.text(data.row, at),
      tooltipValueGetter: ({ value }) => value,
      cellClassRules: {
        name: ({ data }) => at < 0 || data.row < 0,
        about: () => at >= this.grid.items,
        out: ({ data }) => this.grid.leftOut.varieties.has(this.grid.varieties[data.row]) || this.grid.leftOut.items.has(this.grid.headings[at]),
        sought: ({ data }) => this.marked.has(String([data.row, at])),
      },
    };
  }

  refresh() {
    if (!this.alive) return;
    const [before, grid] = [this.grid, (this.grid = shown())];
    this.frame.inert = !sync.accepts(grid.key);
    if (before === grid) return;
    const fresh = before?.key !== grid.key;
    if (view.key !== grid.key) view = { key: grid.key };
    const reshaped = fresh || before.items !== grid.items || before.headings.length !== grid.headings.length;
    if (reshaped) [this.widths, this.marked] = [new Map(), new Set()];
    const places = [-1, ...grid.headings.keys()];
    const changed = places.filter((at) => reshaped || at < 0 || before.columns[at] !== grid.columns[at] || before.headings[at] !== grid.headings[at]);
    const grown = new Set(changed.filter((at) => this.grows(at)));
    if (grown.size) this.api.setGridOption("columnDefs", places.map((at) => this.column(at, grown.has(at))));
    if (fresh) this.api.applyColumnState({ state: view.sort, defaultState: { sort: null } });
    if (fresh || before.varieties.length !== grid.varieties.length) {
      this.api.updateGridOptions({ rowData: grid.varieties.map((_, row) => ({ row })), pinnedTopRowData: [{ row: -1 }] });
    }
    this.api.refreshCells();
    if (view.row === undefined) {
      this.input.hidden = true;
      if (fresh && before && grid.varieties.length && grid.headings.length) this.reveal(0, 0);
      return;
    }
    // The cursor stays with its variety and its item if they have moved.
    const moved = (names, old, at) => (!fresh && !before.pasting && old[at] && names.includes(old[at]) ? names.indexOf(old[at]) : Math.min(at, names.length - 1));
    [view.row, view.column] = [moved(grid.varieties, before?.varieties, view.row), moved(grid.headings, before?.headings, view.column)];
    if (fresh) this.reveal(view.row, view.column);
    this.describe();
  }

  // Where a row of the grid stands on screen, which differs once the view is sorted.
  placeOf(row) {
    if (row < 0 || !view.sort?.length) return row;
    let place = row;
    this.api.forEachNode((node) => node.data.row === row && (place = node.rowIndex));
    return place;
  }

  rowAt(place) {
    place = Math.min(place, this.grid.varieties.length - 1);
    return place < 0 ? -1 : this.api.getDisplayedRowAtIndex(place).data.row;
  }

  reveal(row, column, position) {
    if (row >= 0) this.api.ensureIndexVisible(this.placeOf(row), position);
    if (column >= 0) this.api.ensureColumnVisible(String(column), position);
  }

  describe() {
    const { row, column } = view;
    const ariaLabel = `${this.grid.text(row, -1)}, ${this.grid.headings[column] ?? "name"}: ${this.grid.text(row, column)}`;
    Object.assign(this.input, { hidden: false, readOnly: !this.grid.editable(row, column), ariaLabel });
    this.follow();
  }

  // Puts the input over the current cell, and hides it where that has scrolled under the names or out of sight.
  follow() {
    if (view.row === undefined || !this.alive) return;
    const { style } = this.input;
    const index = view.row < 0 ? "t-0" : this.placeOf(view.row);
    const box = this.frame.querySelector(`.ag-row[row-index="${index}"] [col-id="${view.column}"]`)?.getBoundingClientRect();
    if (!box) return void (style.opacity = 0);
    const origin = this.frame.getBoundingClientRect();
    const uppermost = this.document.elementsFromPoint(box.left + 5, box.top + 5).find((found) => found.matches(".ag-cell, .ag-header-cell"));
    const over = uppermost?.getBoundingClientRect();
    style.opacity = this.writing || (over?.left === box.left && over.top === box.top) ? 1 : 0;
    const place = {
      left: Math.max(0, box.left - origin.left - 1),
      top: Math.min(box.top - origin.top - 1, origin.height - box.height - 2),
      width: Math.min(box.width, origin.right - box.left - 2),
      height: box.height,
    };
    for (const [side, pixels] of Object.entries(place)) style[side] = `${pixels}px`;
  }

  goTo(row, column, focus = true) {
    this.finish();
    Object.assign(view, { row, column: Math.max(-1, Math.min(column, this.grid.headings.length - 1)) });
    this.reveal(row, view.column);
    this.describe();
    if (focus) this.input.focus({ preventScroll: true });
  }

  // Tints these cells and brings the first into view.
  mark(cells, focus) {
    this.marked = new Set(cells.map(String));
    this.api.refreshCells({ force: true });
    if (!cells.length) return;
    this.reveal(...cells[0], "middle");
    this.goTo(...cells[0], focus);
    if (focus) this.frameElement.scrollIntoView({ block: "nearest" });
  }

  write(text) {
    const { row, column } = view;
    const value = row < 0 || column < 0 ? tidy(text) : text;
    // What the cell holds is not known while a paste or an undo is on its way.
    const unchanged = value === this.grid.text(row, column) && !this.grid.unsure;
    if (this.grid.editable(row, column) && !unchanged) sync.post({ kind: "cell", ...this.grid.address(row, column), value });
  }

  finish(keep = true) {
    const text = this.writing && keep ? this.input.value : null;
    this.input.classList.remove("writing");
    this.input.value = "";
    if (text !== null) this.write(text);
  }

  begin() {
    if (this.writing || !this.grid.editable(view.row, view.column)) return;
    this.input.value = this.grid.text(view.row, view.column);
    this.input.classList.add("writing");
  }

  insert(letter) {
    if (view.row === undefined || !this.grid.editable(view.row, view.column)) return false;
    this.input.focus({ preventScroll: true });
    this.begin();
    this.input.setRangeText(letter, this.input.selectionStart, this.input.selectionEnd, "end");
    return true;
  }

  click(event) {
    const cell = event.target.closest(".ag-cell");
    if (!cell) return;
    event.preventDefault();
    const index = cell.closest(".ag-row").getAttribute("row-index");
    this.goTo(this.rowAt(index === "t-0" ? -1 : Number(index)), Number(cell.getAttribute("col-id")));
    if (event.detail > 1) this.begin();
  }

  key(event) {
    const [place, at, step] = [this.placeOf(view.row), view.column, event.shiftKey ? -1 : 1];
    const [bottom, last] = [this.grid.varieties.length - 1, this.grid.headings.length - 1];
    const to = (place, column) => () => this.goTo(this.rowAt(place), column);
    const always = {
      ArrowDown: to(place + 1, at),
      ArrowUp: to(place - 1, at),
      PageDown: to(place + 15, at),
      PageUp: to(place - 15, at),
      Escape: () => this.finish(false),
      Enter: this.writing ? to(place + step, at) : () => this.begin(),
      Tab: at + step > last ? to(place + 1, -1) : at + step < -1 ? to(place - 1, last) : to(place, at + step),
    };
    const resting = {
      ArrowLeft: to(place, at - 1),
      ArrowRight: to(place, at + 1),
      Home: to(place, -1),
      End: to(place, last),
      F2: () => this.begin(),
      Delete: () => this.write(""),
      Backspace: () => this.write(""),
    };
    const kind = historyKey(event);
    const action = always[event.key] ?? (!this.writing && (resting[event.key] ?? (kind && (() => travel(kind)))));
    const leaves = event.key === "Tab" && (step > 0 ? place === bottom && at === last : place < 0 && at < 0);
    if (!action || event.isComposing || leaves) return;
    event.preventDefault();
    action();
  }

  paste(event) {
    const value = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
    const isBlock = /[\t\n]/.test(value);
    if (!value || (this.writing && !isBlock)) return;
    event.preventDefault();
    this.finish(false);
    if (!isBlock) return this.write(value);
    const [{ row, column }, place, lines] = [view, this.placeOf(view.row), value.split("\n", MOST_PASTED)];
    const reach = [place + lines.length, column < this.grid.items ? column + lines[0].split("\t", MOST_PASTED).length : 0];
    const sorted = view.sort?.length ? this.grid.varieties.map((_, at) => this.grid.varieties[this.rowAt(at)]).slice(Math.max(place, 0)) : undefined;
    sync.post({ kind: "paste", ...this.grid.address(row, column), value, reach, sorted });
  }

  copy(event) {
    if (view.row === undefined || this.writing) return;
    event.clipboardData.setData("text/plain", this.grid.text(view.row, view.column));
    event.preventDefault();
  }
}

let current = null;

export const editor = () => (current?.alive ? current : null);

sync.watch(document.documentElement, () => {
  const frame = sync.gridFrame;
  sync.gridFrame = null;
  if (!frame?.window.frameElement) return;
  current = new Editor(frame);
  queueMicrotask(() => sync.tell());
});

// Editing in the grid. AG Grid, in its own frame, only draws the cells; grid_model.js says what they hold.
//
// One input lies over the current cell and keeps the focus. AG Grid's own editor is made only after the first key, and
// so drops quick letters, dead keys and input methods.

import { isComposing, make, targetOf } from "./dom.js";
import { ShownGrid } from "./grid_model.js";
import { widenColumn } from "./streamlit.js";
import { sync } from "./sync.js";
import { historyKey, travel } from "./undoing.js";
import { Watchers } from "./watchers.js";
import { dragWord } from "./word_drag.js";
import { tidyName } from "./words.js";

/** @import { Cell } from "./grid_model.js" */
/**
 * What the grid's frame reports when it is ready: AG Grid's API, and its window.
 * @typedef {{ api: any, window: Window }} GridFrame
 * @typedef {{ data: { row: number }, rowIndex: number, value: string }} GridRow
 */

const MOST_PASTED = 5000;
const ROWS_MEASURED = 60;
const ROWS_A_PAGE = 15;
/** @type {Record<string, number>} */
const SIDEWAYS = { ArrowLeft: -1, ArrowRight: 1 };
const COLLATOR = new Intl.Collator(undefined, { numeric: true });
const MOVES_THE_CELLS = [
  "bodyScroll",
  "columnResized",
  "modelUpdated",
  "viewportChanged",
  "virtualColumnsChanged",
  "gridSizeChanged",
];

/**
 * The cursor and the sorting of the work with this key. They outlast a change of screen.
 * @type {{ key: string, cursor: Cell | null, sort: object[] }}
 */
let view = { key: "", cursor: null, sort: [] };
/** @type {{ work: object, count: number, grid: ShownGrid } | null} */
let lastShown = null;

export const cursorWatchers = new Watchers();

export function cursor() {
  return view.key === sync.openWork.key ? view.cursor : null;
}

export function shown() {
  const [work, { count }] = [sync.openWork, sync.outbox];
  if (lastShown?.work !== work || lastShown.count !== count) {
    lastShown = {
      work,
      count,
      grid: new ShownGrid(
        work,
        sync.acts.filter((act) => act.work === work.key),
      ),
    };
  }
  return lastShown.grid;
}

/**
 * Measuring each cell would take too long on an atlas.
 * @param {string} text
 */
function lettersWide(text) {
  return text.length + 0.6 * (text.match(/[mwMWæœɯʤʧʥʨшщжю]/g)?.length ?? 0);
}

const RULER = document.createElement("canvas").getContext("2d");

/**
 * @param {string} text
 * @param {boolean} isBold
 */
function pixelsWide(text, isBold) {
  if (!RULER) return 10 * text.length;
  RULER.font = `${isBold ? 700 : 400} 17px "Noto Sans", sans-serif`;
  return Math.ceil(RULER.measureText(text).width);
}

class Editor {
  /** @type {ShownGrid} */
  grid;
  /** @type {Set<string>} */
  marked = new Set();
  /** @type {Map<number, number>} */
  widths = new Map();

  /** @param {GridFrame} frame */
  constructor({ api, window }) {
    this.api = api;
    this.document = window.document;
    this.frameElement = /** @type {HTMLIFrameElement} */ (window.frameElement);
    this.frame = /** @type {HTMLElement} */ (this.document.querySelector(".ag-root-wrapper"));
    this.input = this.frame.appendChild(this.document.createElement("input"));
    Object.assign(this.input, {
      id: "cell-input",
      maxLength: 2000,
      spellcheck: false,
      autocomplete: "off",
      hidden: true,
    });
    this.input.oninput = () => this.input.classList.add("writing");
    this.input.onblur = () => this.finish();
    this.input.onkeydown = (event) => this.key(event);
    this.input.onpaste = (event) => this.paste(event);
    this.frame.addEventListener("mousedown", (event) => this.click(event));
    this.frame.addEventListener("pointerdown", (event) => this.drag(event));
    this.document.addEventListener("copy", (event) => this.copy(event));
    window.addEventListener("pagehide", () => this.finish());
    for (const change of MOVES_THE_CELLS) {
      // AG Grid may draw the cells only some frames later.
      api.addEventListener(change, () => [0, 60].map((delay) => setTimeout(() => this.follow(), delay)));
    }
    api.addEventListener("sortChanged", () => {
      /** @type {{ colId: string, sort: string | null }[]} */
      const columns = api.getColumnState();
      view.sort = columns.filter(({ sort }) => sort).map(({ colId, sort }) => ({ colId, sort }));
    });
    sync.typing.set(this.frameElement, () => this.finish());
    const href = new URL("grid_editor.css", import.meta.url).href;
    this.document.head.append(
      make("link", { rel: "stylesheet", href, onload: () => this.document.body.setAttribute("data-ready", "") }),
    );
    sync.watch(this.frameElement, () => this.refresh());
  }

  get alive() {
    return (
      this.frameElement.isConnected && this.frameElement.contentDocument === this.document && !this.api.isDestroyed()
    );
  }

  get writing() {
    return this.input.classList.contains("writing");
  }

  /**
   * A column grows with its words, and keeps a width that the user has given it until then. Says whether it grew.
   * @param {number} at
   */
  widen(at) {
    const texts = Array.from({ length: ROWS_MEASURED + 1 }, (_, row) => this.grid.text(row - 1, at));
    // Slots are no wider than their words, so that a whole sentence is in view.
    const wanted = this.grid.sentences.size
      ? Math.max(48, ...texts.map((text, row) => pixelsWide(text, at < 0 || !row) + 22))
      : Math.max(at < 0 ? 110 : 76, 9.8 * Math.max(...texts.map(lettersWide)) + 22);
    const width = Math.min(240, wanted);
    if (width <= (this.widths.get(at) ?? 0)) return false;
    this.widths.set(at, width);
    return true;
  }

  /**
   * @param {number} at
   * @param {boolean} hasGrown
   */
  columnDefinition(at, hasGrown) {
    /** @type {Record<string, (node: GridRow) => boolean>} */
    const cellClassRules = {
      name: ({ data }) => at < 0 || data.row < 0,
      about: () => at >= this.grid.items,
      out: ({ data }) =>
        this.grid.leftOutVarieties.has(this.grid.varieties[data.row]) ||
        this.grid.leftOutItems.has(this.grid.headings[at]),
      doubtful: ({ data }) => this.grid.isDoubtful(data.row, at),
      slot: () => this.grid.isSlot(0, at),
      none: ({ data, value }) => value === "XX" && this.grid.isSlot(data.row, at),
      sought: ({ data }) => this.marked.has(String([data.row, at])),
    };
    const heading = at < this.grid.items ? String(at + 1) : "about";
    return {
      colId: String(at),
      headerName: at < 0 ? "" : heading,
      headerTooltip: "Click to sort the view. The analysis keeps the order of the rows.",
      pinned: at < 0 ? "left" : null,
      width: hasGrown ? this.widths.get(at) : undefined,
      cellDataType: false,
      comparator: COLLATOR.compare,
      valueGetter: (/** @type {GridRow} */ { data }) => this.grid.text(data.row, at),
      tooltipValueGetter: (/** @type {GridRow} */ { value }) => value,
      cellClassRules,
    };
  }

  refresh() {
    if (!this.alive) return;
    const before = /** @type {ShownGrid | undefined} */ (this.grid);
    this.grid = shown();
    this.frame.inert = !sync.accepts(this.grid.key);
    if (before === this.grid) return;
    if (view.key !== this.grid.key) view = { key: this.grid.key, cursor: null, sort: [] };
    const earlier = before?.key === this.grid.key ? before : null;
    this.drawCells(earlier);
    if (view.cursor) {
      this.keepCursor(view.cursor, earlier);
      return;
    }
    this.input.hidden = true;
    if (before && !earlier && this.grid.varieties.length && this.grid.headings.length) this.reveal(0, 0);
  }

  /** @param {ShownGrid | null} earlier the grid that is on screen, if it is of the same work */
  drawCells(earlier) {
    const { api, grid } = this;
    const alike = earlier?.items === grid.items && earlier.headings.length === grid.headings.length ? earlier : null;
    if (!alike) Object.assign(this, { widths: new Map(), marked: new Set() });
    const places = [-1, ...grid.headings.keys()];
    const changed = places.filter(
      (at) => !alike || at < 0 || alike.columns[at] !== grid.columns[at] || alike.headings[at] !== grid.headings[at],
    );
    const grown = new Set(changed.filter((at) => this.widen(at)));
    if (grown.size)
      api.setGridOption(
        "columnDefs",
        places.map((at) => this.columnDefinition(at, grown.has(at))),
      );
    if (!earlier) api.applyColumnState({ state: view.sort, defaultState: { sort: null } });
    if (earlier?.varieties.length !== grid.varieties.length) {
      api.updateGridOptions({ rowData: grid.varieties.map((_, row) => ({ row })), pinnedTopRowData: [{ row: -1 }] });
    }
    const width = [...this.widths.values()].reduce((sum, own) => sum + own, 4);
    widenColumn(this.frameElement, grid.sentences.size ? width : 0);
    // A word may have lost its mark and kept its text.
    api.refreshCells({ force: grid.sentences.size > 0 });
  }

  /**
   * The cursor stays with its variety and its item if they have moved.
   * @param {Cell} cursor
   * @param {ShownGrid | null} earlier
   */
  keepCursor([row, column], earlier) {
    /** @type {(part: "varieties" | "headings", at: number) => number} */
    const moved = (part, at) => {
      const [names, name] = [this.grid[part], earlier && !earlier.pasting && earlier[part][at]];
      return name && names.includes(name) ? names.indexOf(name) : Math.min(at, names.length - 1);
    };
    view.cursor = [moved("varieties", row), moved("headings", column)];
    if (!earlier) this.reveal(...view.cursor);
    this.describe(...view.cursor);
  }

  /**
   * Where a row of the grid stands on screen, which differs once the view is sorted.
   * @param {number} row
   */
  placeOf(row) {
    let place = row;
    if (row < 0 || !view.sort.length) return place;
    this.api.forEachNode((/** @type {GridRow} */ node) => {
      if (node.data.row === row) place = node.rowIndex;
    });
    return place;
  }

  /**
   * @param {number} place
   * @returns {number}
   */
  rowAt(place) {
    const within = Math.min(place, this.grid.varieties.length - 1);
    return within < 0 ? -1 : this.api.getDisplayedRowAtIndex(within).data.row;
  }

  /**
   * @param {number} row
   * @param {number} column
   * @param {"middle"} [position]
   */
  reveal(row, column, position) {
    if (row >= 0) this.api.ensureIndexVisible(this.placeOf(row), position);
    if (column >= 0) this.api.ensureColumnVisible(String(column), position);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  describe(row, column) {
    const ariaLabel = `${this.grid.text(row, -1)}, ${this.grid.headings[column] ?? "name"}: ${this.grid.text(row, column)}`;
    Object.assign(this.input, { hidden: false, readOnly: !this.grid.editable(row, column), ariaLabel });
    this.follow();
    cursorWatchers.tell();
  }

  /** Puts the input over the current cell, and hides it where that has scrolled under the names or out of sight. */
  follow() {
    if (!view.cursor || !this.alive) return;
    const [[row, column], { style }] = [view.cursor, this.input];
    const index = row < 0 ? "t-0" : this.placeOf(row);
    const box = this.frame.querySelector(`.ag-row[row-index="${index}"] [col-id="${column}"]`)?.getBoundingClientRect();
    if (!box) {
      style.opacity = "0";
      return;
    }
    const origin = this.frame.getBoundingClientRect();
    const uppermost = this.document
      .elementsFromPoint(box.left + 5, box.top + 5)
      .find((found) => found.matches(".ag-cell, .ag-header-cell"));
    const over = uppermost?.getBoundingClientRect();
    Object.assign(style, {
      opacity: this.writing || (over?.left === box.left && over.top === box.top) ? "1" : "0",
      left: `${Math.max(0, box.left - origin.left - 1)}px`,
      top: `${Math.min(box.top - origin.top - 1, origin.height - box.height - 2)}px`,
      width: `${Math.min(box.width, origin.right - box.left - 2)}px`,
      height: `${box.height}px`,
    });
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  goTo(row, column, focus = true) {
    this.finish();
    view.cursor = [row, Math.max(-1, Math.min(column, this.grid.headings.length - 1))];
    this.reveal(...view.cursor);
    this.describe(...view.cursor);
    if (focus) this.input.focus({ preventScroll: true });
  }

  /**
   * Tints these cells and brings the first into view.
   * @param {Cell[]} cells
   * @param {boolean} focus
   */
  mark(cells, focus) {
    this.marked = new Set(cells.map(String));
    this.api.refreshCells({ force: true });
    if (!cells.length) return;
    this.reveal(...cells[0], "middle");
    this.goTo(...cells[0], focus);
    if (focus) this.frameElement.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  write(text) {
    if (!view.cursor || !this.grid.editable(...view.cursor)) return;
    const [row, column] = view.cursor;
    const value = row < 0 || column < 0 ? tidyName(text) : text;
    // What the cell holds is not known while a paste or an undo is on its way.
    if (value !== this.grid.text(row, column) || this.grid.unsure)
      sync.post({ kind: "cell", ...this.grid.address(row, column), value });
  }

  finish(keep = true) {
    const text = this.writing && keep ? this.input.value : null;
    this.input.classList.remove("writing");
    this.input.value = "";
    if (text !== null) this.write(text);
  }

  /** Says whether the cell can be written in. */
  begin() {
    if (!view.cursor || !this.grid.editable(...view.cursor)) return false;
    if (!this.writing) this.input.value = this.grid.text(...view.cursor);
    this.input.classList.add("writing");
    return true;
  }

  /** @param {string} letter */
  insert(letter) {
    if (!this.begin()) return false;
    this.input.focus({ preventScroll: true });
    this.input.setRangeText(letter, this.input.selectionStart ?? 0, this.input.selectionEnd ?? 0, "end");
    return true;
  }

  /**
   * @param {Element} element
   * @returns {Cell}
   */
  cellAt(element) {
    const index = element.closest(".ag-row")?.getAttribute("row-index");
    return [this.rowAt(index === "t-0" ? -1 : Number(index)), Number(element.getAttribute("col-id"))];
  }

  /** @param {MouseEvent} event */
  click(event) {
    const cell = targetOf(event).closest(".ag-cell");
    if (!cell) return;
    event.preventDefault();
    this.goTo(...this.cellAt(cell));
    if (event.detail > 1) this.begin();
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const cell = targetOf(event).closest(".ag-cell.slot");
    if (!cell || event.button !== 0) return;
    const [row, from] = this.cellAt(cell);
    dragWord(event, this.grid.items, (to, joins) => this.moveWord([row, from], to, joins));
  }

  /**
   * The cursor goes with the word. In the row of headings, a slot's name moves.
   * @param {Cell} cell
   * @param {number} slot
   */
  moveWord([row, column], slot, joins = false) {
    if (!this.grid.isSlot(0, column) || !this.grid.isSlot(0, slot)) return;
    this.finish();
    const { key, varieties, headings } = this.grid;
    const kind = row < 0 ? "swap names" : joins ? "join words" : "move word";
    sync.post({ kind, work: key, variety: varieties[row], heading: headings[column], to: headings[slot] });
    this.goTo(row, slot);
  }

  /**
   * Where the key takes the cursor, as a place on screen and a column. Tab in the last cell leaves the grid.
   * @param {KeyboardEvent} event
   * @param {Cell} cursor
   * @returns {Cell | undefined}
   */
  destination({ key, shiftKey }, [row, at]) {
    const [place, step, last] = [this.placeOf(row), shiftKey ? -1 : 1, this.grid.headings.length - 1];
    if (key === "Tab") {
      if (at + step > last) return place < this.grid.varieties.length - 1 ? [place + 1, -1] : undefined;
      if (at + step < -1) return place >= 0 ? [place - 1, last] : undefined;
      return [place, at + step];
    }
    /** @type {Record<string, Cell>} */
    const always = {
      ArrowDown: [place + 1, at],
      ArrowUp: [place - 1, at],
      PageDown: [place + ROWS_A_PAGE, at],
      PageUp: [place - ROWS_A_PAGE, at],
    };
    /** @type {Record<string, Cell>} */
    const others = this.writing
      ? { Enter: [place + step, at] }
      : { ArrowLeft: [place, at - 1], ArrowRight: [place, at + 1], Home: [place, -1], End: [place, last] };
    return always[key] ?? others[key];
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (isComposing(event) || !view.cursor) return;
    const [to, direction] = [this.destination(event, view.cursor), historyKey(event)];
    const step = event.altKey && !this.writing && this.grid.sentences.size && SIDEWAYS[event.key];
    if (step) this.moveWord(view.cursor, view.cursor[1] + step);
    else if (to) this.goTo(this.rowAt(to[0]), to[1]);
    else if (event.key === "Escape") this.finish(false);
    else if (this.writing) return;
    else if (["Enter", "F2"].includes(event.key)) this.begin();
    else if (["Delete", "Backspace"].includes(event.key)) this.write("");
    else if (direction) travel(direction);
    else return;
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const value = event.clipboardData?.getData("text/plain").replace(/\r?\n$/, "") ?? "";
    const isLater = this.grid.sentences.size > 0 && !this.writing && /\S: \S+ \S/.test(value);
    // “Name: sentence” is a further row, wherever the cursor is.
    const isBlock = isLater || /[\t\n]/.test(value);
    if (!value || !view.cursor || (this.writing && !isBlock)) return;
    event.preventDefault();
    this.finish(false);
    if (!isBlock) {
      this.write(value);
      return;
    }
    const { grid } = this;
    const [row, column] = view.cursor;
    const [place, lines] = [this.placeOf(row), value.split("\n", MOST_PASTED)];
    const reach = [place + lines.length, column < grid.items ? column + lines[0].split("\t", MOST_PASTED).length : 0];
    const onScreen = () => grid.varieties.map((_, at) => grid.varieties[this.rowAt(at)]);
    const sorted = view.sort.length ? onScreen().slice(Math.max(place, 0)) : undefined;
    sync.post({ kind: "paste", ...grid.address(row, column), value, reach, sorted });
  }

  /** @param {ClipboardEvent} event */
  copy(event) {
    if (!view.cursor || this.writing) return;
    event.clipboardData?.setData("text/plain", this.grid.text(...view.cursor));
    event.preventDefault();
  }
}

/** @type {Editor | null} */
let current = null;

export function editor() {
  return current?.alive ? current : null;
}

sync.watch(document.documentElement, () => {
  const frame = sync.gridFrame;
  sync.gridFrame = null;
  if (!frame?.window.frameElement) return;
  current = new Editor(frame);
  queueMicrotask(() => sync.watchers.tell());
});

// The grid as the user should see it: Python's last snapshot, and over it the acts that are still on their way.

/** @import { Act, Grid } from "./types.js" */
/**
 * As [row, column]. Row -1 holds the headings, and column -1 the varieties' names.
 * @typedef {[number, number]} Cell
 */

// Only Python knows what these do to the grid.
const UNFORESEEN = ["paste", "undo", "redo", "add variety", "add item", "join words", "part words"];

export class ShownGrid {
  // Whether a cell may hold something else by now; and whether even the names may be others.
  unsure = false;
  pasting = false;

  /**
   * @param {{ key: string, grid: Grid, headings: string[] }} work
   * @param {Act[]} acts
   */
  constructor({ key, grid, headings }, acts) {
    this.key = key;
    this.locked = grid.kind === "distances";
    this.varieties = [...grid.varieties];
    this.headings = [...headings];
    this.items = grid.items.length;
    // A heading that looks like a number would lose its place among the keys of `about`, so go by the headings.
    const about = headings
      .slice(this.items)
      .map((name) => grid.about[Object.hasOwn(grid.about, name) ? name : name.replace(/ \(about\)$/, "")]);
    this.columns = [...grid.columns, ...about];
    this.leftOutVarieties = new Set(grid.left_out_varieties);
    this.leftOutItems = new Set(this.locked ? grid.left_out_varieties : grid.left_out_items);
    this.sentences = new Map(Object.entries(grid.sentences ?? {}));
    this.doubtful = new Set((grid.doubtful ?? []).map((placing) => JSON.stringify(placing)));
    for (const act of acts) {
      if (act.kind === "cell") this.write(act);
      else if (act.kind === "move word") this.move(act);
      else if (act.kind === "swap names") this.swapNames(act);
      else if (act.kind === "keep word") this.doubtful.delete(this.placing(...this.cellOf(act)));
      else if (UNFORESEEN.includes(act.kind)) this.makeRoom(act);
    }
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  text(row, column) {
    if (row < 0) return column < 0 ? "Variety" : (this.headings[column] ?? "");
    return (column < 0 ? this.varieties[row] : this.columns[column]?.[row]) ?? "";
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  editable(row, column) {
    return column < 0 ? row >= 0 : !(this.locked && column < this.items);
  }

  /**
   * Whether the cell is a slot of a sentence.
   * @param {number} row
   * @param {number} column
   */
  isSlot(row, column) {
    return this.sentences.size > 0 && row >= 0 && column >= 0 && column < this.items;
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  placing(row, column) {
    return JSON.stringify([this.varieties[row], this.headings[column], this.text(row, column)]);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  isDoubtful(row, column) {
    return this.doubtful.size > 0 && this.doubtful.has(this.placing(row, column));
  }

  /** @returns {Cell[]} row by row */
  doubtfulCells() {
    const cells = (/** @type {number} */ row) => this.headings.map((_, at) => /** @type {Cell} */ ([row, at]));
    return this.doubtful.size
      ? this.varieties.flatMap((_, row) => cells(row).filter((cell) => this.isDoubtful(...cell)))
      : [];
  }

  /**
   * @param {Act} act
   * @returns {Cell}
   */
  cellOf({ variety, heading }) {
    return [this.varieties.indexOf(variety), this.headings.indexOf(heading)];
  }

  /** @param {Act} act */
  swapNames({ heading, to }) {
    this.headings = this.headings.map((name) => (name === heading ? to : name === to ? heading : name));
  }

  /** @param {Act} act */
  move(act) {
    const [[row, from], to] = [this.cellOf(act), this.headings.indexOf(act.to)];
    if (Math.min(row, from, to) < 0) return;
    const [word, other] = [this.text(row, from), this.text(row, to)];
    this.write({ ...act, value: other });
    this.write({ ...act, heading: act.to, value: word });
  }

  /**
   * How an act names a cell: by name where that is known, and by place where it is not sure.
   * @param {number} row
   * @param {number} column
   */
  address(row, column) {
    const variety = (!this.pasting && this.varieties[row]) || undefined;
    const heading = (!this.pasting && this.headings[column]) || undefined;
    return {
      work: this.key,
      variety,
      heading,
      row: variety && !this.unsure ? undefined : row,
      column: heading && !this.unsure ? undefined : column,
    };
  }

  /**
   * Adds the empty rows and columns that the act may fill, so that the cursor can move on.
   * @param {Act} act
   */
  makeRoom({ kind, reach }) {
    this.unsure = true;
    this.pasting ||= kind === "paste";
    if (kind === "add variety") this.varieties.push("");
    const [rows, items] = reach ?? [0, kind === "add item" ? this.items + 1 : 0];
    while (this.varieties.length < rows) this.varieties.push("");
    for (; this.items < items; this.items++) {
      this.headings.splice(this.items, 0, "");
      this.columns.splice(this.items, 0, []);
    }
  }

  /** @param {Act} act */
  write(act) {
    const text = String(act.value);
    const row = this.varieties.includes(act.variety) ? this.varieties.indexOf(act.variety) : act.row;
    const column = this.headings.includes(act.heading) ? this.headings.indexOf(act.heading) : act.column;
    if (!(row < this.varieties.length && column < this.headings.length)) return;
    if (row >= 0 && column >= 0) {
      this.columns[column] = Object.assign([...this.columns[column]], { [row]: text });
      return;
    }
    this.unsure = true;
    const names = row < 0 ? this.headings : this.varieties;
    // Python refuses such a name and says why; later acts must still go by the old one.
    if (text && !names.includes(text)) names[Math.max(row, column)] = text;
  }
}

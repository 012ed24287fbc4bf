// The grid as the user should see it: Python's last snapshot, and over it the acts that are still on their way.

/** @import { Act, Grid } from "./types.js" */
/**
 * As [row, column]. Row -1 holds the headings, and column -1 the varieties' names.
 * @typedef {[number, number]} Cell
 */

// Only Python knows what these do to the grid.
const UNFORESEEN = ["paste", "undo", "redo", "add variety", "add item"];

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
    for (const act of acts) {
      if (act.kind === "cell") this.write(act);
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

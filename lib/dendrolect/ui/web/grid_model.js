// The grid as the user should see it: Python's last snapshot, and over it the acts that are still on their way.
// Row -1 holds the headings, and column -1 the varieties' names.

import { sync } from "./sync.js";

export const tidy = (name) => name.trim().split(/\s+/).join(" ").normalize("NFC");

class Shown {
  constructor({ key, grid, headings }, acts) {
    this.key = key;
    this.locked = grid.kind === "distances";
    this.varieties = [...grid.varieties];
    this.headings = [...headings];
    this.items = grid.items.length;
    // A heading that looks like a number would lose its place among the keys of `about`, so go by the headings.
    const about = headings.slice(this.items).map((name) => (Object.hasOwn(grid.about, name) ? grid.about[name] : grid.about[name.replace(/ \(about\)$/, "")]));
    this.columns = [...grid.columns, ...about];
    this.leftOut = { varieties: new Set(grid.left_out_varieties), items: new Set(this.locked ? grid.left_out_varieties : grid.left_out_items) };
    for (const act of acts) this.apply(act);
  }

  text(row, column) {
    if (row < 0) return column < 0 ? "Variety" : (this.headings[column] ?? "");
    return (column < 0 ? this.varieties[row] : this.columns[column]?.[row]) ?? "";
  }

  editable(row, column) {
    return column < 0 ? row >= 0 : !(this.locked && column < this.items);
  }

  // How an act names a cell; `_line` in acts.py reads it. After a paste, not even the names are known.
  address(row, column) {
    const variety = (!this.pasting && this.varieties[row]) || undefined;
    const heading = (!this.pasting && this.headings[column]) || undefined;
    return { work: this.key, variety, heading, row: variety && !this.unsure ? undefined : row, column: heading && !this.unsure ? undefined : column };
  }

  // Only Python knows what a paste or an undo does. Here a paste just makes room, so that the cursor can move on.
  apply(act) {
    if (act.kind === "cell") return this.write(act);
    this.unsure ||= ["paste", "undo", "redo", "add variety", "add item"].includes(act.kind);
    this.pasting ||= act.kind === "paste";
    const [rows, items] = act.reach ?? [this.varieties.length + (act.kind === "add variety"), this.items + (act.kind === "add item")];
    while (this.varieties.length < rows) this.varieties.push("");
    for (; this.items < items; this.items++) {
      this.headings.splice(this.items, 0, "");
      this.columns.splice(this.items, 0, []);
    }
  }

  write(act) {
    const find = (names, name, at) => (names.includes(name) ? names.indexOf(name) : at);
    const [row, column] = [find(this.varieties, act.variety, act.row), find(this.headings, act.heading, act.column)];
    if (!(row < this.varieties.length && column < this.headings.length)) return;
    if (row >= 0 && column >= 0) return void (this.columns[column] = Object.assign([...this.columns[column]], { [row]: act.value }));
    this.unsure = true;
    const names = row < 0 ? this.headings : this.varieties;
    // Python refuses such a name and says why; later acts must still go by the old one.
    if (act.value && !names.includes(act.value)) names[Math.max(row, column)] = act.value;
  }
}

let last = {};

export function shown() {
  const { work, count } = sync;
  if (last.work !== work || last.count !== count) last = { work, count, grid: new Shown(work, sync.acts.filter((act) => act.work === work.key)) };
  return last.grid;
}

export const importPreview = () => document.querySelector("details[open] .st-key-import-preview");

// Straight after other work is opened, Undo on Grid goes back to the work before.
function goesBack() {
  const isUntouched = !sync.work.canUndo && !sync.work.canRedo && !sync.acts.length;
  return sync.previous && isUntouched && document.querySelector(".st-key-grid-editor") && !importPreview();
}

export const can = {
  undo: () => Boolean(sync.work.canUndo || sync.acts.length || goesBack()),
  redo: () => sync.work.canRedo || sync.acts.some((act) => act.kind === "undo"),
};

export function travel(kind) {
  sync.finishTyping();
  if (can[kind]()) sync.post(kind === "undo" && goesBack() ? { ...sync.previous, back: true } : { kind, work: sync.work.key });
}

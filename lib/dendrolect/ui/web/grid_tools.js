// The grid's buttons and its search box. They act in the browser at once, so what is typed next goes to the right cell.

import { button, changeDetector, component, isComposing, make, searchBox, targetOf } from "./dom.js";
import { editor, shown } from "./grid_editor.js";
import { matchingCells } from "./search.js";
import { slots } from "./slot_tools.js";
import { isInDataEditor } from "./streamlit.js";
import { sync } from "./sync.js";
import { canTravel, historyKey, importPreview, travel } from "./undoing.js";

/** @import { Cell, ShownGrid } from "./grid_model.js" */
/**
 * `sought` are the cells that Python asks to be shown, as [variety, heading], and `timesSought` how often it has asked.
 * @typedef {{ part: "add" | "history" | "search" | "slots", sought: [string, string][], timesSought: number }} Data
 */

function isUsable() {
  return Boolean(editor()) && sync.accepts(sync.openWork.key);
}

/** @param {HTMLElement} root */
function add(root) {
  /** @type {(label: string, kind: string, name: (grid: ShownGrid) => Cell) => HTMLButtonElement} */
  const adder = (label, kind, name) => {
    const click = () => {
      sync.finishTyping();
      sync.post({ kind, work: sync.openWork.key });
      editor()?.goTo(...name(shown()));
    };
    return button(label, click, { symbol: "add" });
  };
  const buttons = [
    adder("Variety", "add variety", (grid) => [grid.varieties.length - 1, -1]),
    adder("Item", "add item", (grid) => [-1, grid.items - 1]),
  ];
  root.append(...buttons);
  sync.watch(root, () => {
    for (const one of buttons) one.disabled = !isUsable() || shown().locked;
    // Sentences have slots, which are inserted at the cursor.
    buttons[1].hidden = shown().sentences.size > 0;
  });
}

/** @param {HTMLElement} root */
function history(root) {
  const undo = button("Undo", () => travel("undo"), { symbol: "undo" });
  const redo = button("Redo", () => travel("redo"), { symbol: "redo" });
  root.append(undo, redo);
  sync.watch(root, () => {
    const isOpen = sync.accepts(sync.openWork.key);
    undo.disabled = !isOpen || !canTravel("undo");
    redo.disabled = !isOpen || !canTravel("redo");
  });
}

/**
 * @param {HTMLElement} root
 * @param {Data} first
 */
function search(root, first) {
  const input = searchBox("Find a variety, item or word");
  const tally = make("span", { className: "dl-small", role: "status" });
  /** @type {{ cells: Cell[], at: number, grid: ShownGrid | null }} */
  let found = { cells: [], at: 0, grid: null };

  /** @param {number} step to the next match or the one before; or 0 for a new search */
  function show(step) {
    const cells = step && found.grid === shown() ? found.cells : matchingCells(shown(), input.value);
    const at = step && cells.length ? (found.at + step + cells.length) % cells.length : 0;
    found = { cells, at, grid: shown() };
    tally.textContent = cells.length
      ? `${at + 1} of ${cells.length.toLocaleString("en")}`
      : input.value.trim() && "not found";
    editor()?.mark(cells.slice(at, at + 1), false);
  }

  input.oninput = () => show(0);
  // Enter goes to the next match; with only one, or on Escape or Tab, the cell takes the keys.
  input.onkeydown = (event) => {
    if (isComposing(event) || !found.cells.length) return;
    if (event.key === "Enter" && found.cells.length > 1) {
      show(event.shiftKey ? -1 : 1);
    } else if (["Enter", "Escape", "Tab"].includes(event.key) && !event.shiftKey) {
      event.preventDefault();
      editor()?.goTo(...found.cells[found.at]);
    }
  };
  root.append(make("label", { className: "dl-search" }, input, tally));
  const [isOtherWork, isAskedAnew] = [changeDetector(), changeDetector()];
  sync.watch(root, () => {
    input.disabled = !isUsable();
    if (!isOtherWork(sync.openWork.key)) return;
    input.value = tally.textContent = "";
    found.cells = [];
  });
  isAskedAnew(first.timesSought);
  return (/** @type {Data} */ { sought, timesSought }) => {
    if (!isAskedAnew(timesSought) || !sought.length) return;
    // The cells may be in a snapshot that is still being unpacked.
    sync.inTurn(() => {
      const { varieties, headings } = shown();
      editor()?.mark(
        sought.map(([variety, heading]) => [varieties.indexOf(variety), headings.indexOf(heading)]),
        true,
      );
    });
  };
}

addEventListener("keydown", (event) => {
  const [direction, target, preview] = [historyKey(event), targetOf(event), importPreview()];
  const hasOwnUndo =
    target.closest("input:not([type=file], [type=checkbox]), textarea, dialog") || isInDataEditor(target);
  if (!direction || !editor() || hasOwnUndo) return;
  // The preview is what the user is looking at.
  if (!preview) travel(direction);
  else if (direction === "undo") /** @type {HTMLElement | null} */ (preview.querySelector(".take-back"))?.click();
});

export default component((root, /** @type {Data} */ data) => {
  root.className = "dl-buttons";
  return { add, history, search, slots }[data.part](root, data);
});

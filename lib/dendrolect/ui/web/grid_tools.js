// The grid's buttons and its search box. They act in the browser at once, so what is typed next goes to the right cell.

import { button, component, make } from "./dom.js";
import { editor, historyKey } from "./grid_editor.js";
import { can, importPreview, shown, travel } from "./grid_model.js";
import { matches } from "./grid_search.js";
import { sync } from "./sync.js";

const usable = () => Boolean(editor()) && sync.accepts(sync.work.key);

const PARTS = {
  add(root) {
    function add(kind, cell) {
      sync.finishTyping();
      sync.post({ kind, work: sync.work.key });
      editor().goTo(...cell(shown()));
    }
    const buttons = [
      button("Variety", () => add("add variety", (grid) => [grid.varieties.length - 1, -1]), { symbol: "add" }),
      button("Item", () => add("add item", (grid) => [-1, grid.items - 1]), { symbol: "add" }),
    ];
    root.append(...buttons);
    sync.watch(root, () => buttons.forEach((one) => (one.disabled = !usable() || shown().locked)));
  },

  history(root) {
    const undo = button("Undo", () => travel("undo"), { symbol: "undo" });
    const redo = button("Redo", () => travel("redo"), { symbol: "redo" });
    root.append(undo, redo);
    sync.watch(root, () => {
      const open = sync.accepts(sync.work.key);
      [undo.disabled, redo.disabled] = [!open || !can.undo(), !open || !can.redo()];
    });
  },

  search(root, { timesSought }) {
    const label = "Find a variety, item or word";
    const input = make("input", { type: "search", placeholder: label, ariaLabel: label, autocomplete: "off", spellcheck: false });
    const tally = make("span", { className: "dl-small", role: "status" });
    let [found, at, searched] = [[], 0, null];
    function show(by) {
      if (searched !== shown() || !by) [found, searched] = [matches(shown(), input.value), shown()];
      at = by ? (at + by + found.length) % found.length || 0 : 0;
      tally.textContent = found.length ? `${at + 1} of ${found.length.toLocaleString("en")}` : input.value.trim() && "not found";
      editor()?.mark(found.slice(at, at + 1), false);
    }
    input.oninput = () => show(0);
    // Enter goes to the next match; with only one, or on Escape or Tab, the cell takes the keys.
    input.onkeydown = (event) => {
      if (event.isComposing || !found.length) return;
      if (event.key === "Enter" && found.length > 1) return show(event.shiftKey ? -1 : 1);
      if (!["Enter", "Escape", "Tab"].includes(event.key) || event.shiftKey) return;
      event.preventDefault();
      editor()?.goTo(...found[at]);
    };
    root.append(make("label", { className: "dl-search" }, input, tally));
    let key = sync.work.key;
    sync.watch(root, () => {
      input.disabled = !usable();
      if (key !== (key = sync.work.key)) [input.value, tally.textContent, found] = ["", "", []];
    });
    // Python asks for cells too, for a finding or a new column. They may be in a snapshot that is still being unpacked.
    return (data) => {
      if (timesSought === (timesSought = data.timesSought) || !data.sought.length) return;
      sync.inTurn(() => {
        const { varieties, headings } = shown();
        editor()?.mark(data.sought.map(([variety, heading]) => [varieties.indexOf(variety), headings.indexOf(heading)]), true);
      });
    };
  },
};

addEventListener("keydown", (event) => {
  const kind = historyKey(event);
  if (!kind || !editor() || event.target.closest?.("input:not([type=file], [type=checkbox]), textarea, dialog, [data-testid=stDataFrame]")) return;
  // The preview is what the user is looking at.
  if (!importPreview()) travel(kind);
  else if (kind === "undo") importPreview().querySelector(".take-back")?.click();
});

export default component((root, data) => {
  root.className = "dl-buttons";
  return PARTS[data.part](root, data);
});

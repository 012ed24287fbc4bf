// For work on sentences: the buttons that mend slots, the way through the doubtful placings, and the sentence as given.

import { button, make, setText } from "./dom.js";
import { cursor, cursorWatchers, editor, shown } from "./grid_editor.js";
import { sync } from "./sync.js";

/** @param {string} kind an act on the cell of the cursor */
function post(kind) {
  sync.finishTyping();
  const [[row, column], { key, varieties, headings }] = [cursor() ?? [-1, -1], shown()];
  sync.post({ kind, work: key, variety: varieties[row], heading: headings[column] });
  editor()?.goTo(row, column);
}

function toNextDoubtful() {
  const [[row, column], cells] = [cursor() ?? [-1, -1], shown().doubtfulCells()];
  const next = cells.find(([r, c]) => r > row || (r === row && c > column)) ?? cells[0];
  if (!next) return;
  editor()?.goTo(...next);
  editor()?.frameElement.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} root */
export function slots(root) {
  /** @type {(label: string, kind: string, title: string) => HTMLButtonElement} */
  const acting = (label, kind, title) =>
    Object.assign(
      button(label, () => post(kind)),
      { title },
    );
  const join = acting("Join", "join words", "Takes the next word of the row into this slot");
  const part = acting("Part", "part words", "Puts the words of this slot into two");
  const insert = acting("Insert slot", "insert slot", "After the cursor's");
  const remove = acting("Remove slot", "remove slot", "Its words go into the slots beside it");
  const next = button("", toNextDoubtful, { symbol: "arrow_forward" });
  const keep = button(
    "It is right",
    () => {
      post("keep word");
      toNextDoubtful();
    },
    { symbol: "check" },
  );
  const given = make("div", { className: "dl-small dl-given" });
  root.classList.add("dl-slots");
  root.append(join, part, insert, remove, next, keep, given);

  function show() {
    const [grid, at, isUsable] = [shown(), cursor(), Boolean(editor()) && sync.accepts(sync.openWork.key)];
    const [[row, column], count] = [at ?? [-1, -1], grid.doubtfulCells().length];
    join.disabled = !isUsable || !grid.isSlot(row, column);
    part.disabled = join.disabled || !/\S\s+\S/.test(grid.text(row, column));
    insert.disabled = !isUsable || !at || column >= grid.items;
    remove.disabled = insert.disabled || column < 0;
    next.hidden = keep.hidden = !count;
    next.disabled = !isUsable;
    keep.disabled = !isUsable || !grid.isDoubtful(row, column);
    setText(/** @type {Element} */ (next.lastElementChild), `Next doubtful (${count})`);
    const sentence = grid.sentences.get(grid.varieties[row]);
    setText(
      given,
      sentence ? `${grid.varieties[row]}, as given: ${sentence}` : "Click a row to see its sentence as it was given.",
    );
  }

  cursorWatchers.listeners.set(root, show);
  sync.watch(root, show);
}

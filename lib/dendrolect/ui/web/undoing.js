// Undo and redo, for the buttons and keys of Grid and Items.

import { inOpenPanel } from "./streamlit.js";
import { sync } from "./sync.js";

/** @typedef {"undo" | "redo"} Direction */

/**
 * @param {KeyboardEvent} event
 * @returns {Direction | null}
 */
export function historyKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  if (key?.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key?.toLowerCase() === "y" ? "redo" : null;
}

export function importPreview() {
  return inOpenPanel("import-preview");
}

/** Straight after other work is opened, Undo on Grid goes back to the work before. */
function workBefore() {
  const { canUndo, canRedo } = sync.openWork;
  const isOnGrid = document.querySelector(".st-key-grid-editor") && !importPreview();
  return isOnGrid && !canUndo && !canRedo && !sync.acts.length ? sync.previous : null;
}

/** @param {Direction} direction */
export function canTravel(direction) {
  if (direction === "redo") return sync.openWork.canRedo || sync.acts.some((act) => act.kind === "undo");
  return sync.openWork.canUndo || sync.acts.length > 0 || Boolean(workBefore());
}

/**
 * Gives the number of its act, or 0 if there is nothing to do.
 * @param {Direction} direction
 */
export function travel(direction) {
  sync.finishTyping();
  if (!canTravel(direction)) return 0;
  const before = direction === "undo" && workBefore();
  return sync.post(before ? { ...before, back: true } : { kind: direction, work: sync.openWork.key });
}

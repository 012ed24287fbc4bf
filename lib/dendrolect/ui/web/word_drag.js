// Dragging a word to another slot of its row, in the grid's frame.

import { targetOf } from "./dom.js";

// A hand that clicks may move by so many pixels without meaning to drag.
const SHAKE = 5;

/**
 * Follows the pointer from this press on a cell, and calls `drop` if it is let go over another slot. Only how far
 * along the row it is counts, so a hand that strays up or down does no harm. Escape gives up.
 * @param {PointerEvent} press
 * @param {number} slots how many there are
 * @param {(slot: number, joins: boolean) => void} drop
 */
export function dragWord(press, slots, drop) {
  const cell = /** @type {HTMLElement} */ (targetOf(press).closest(".ag-cell"));
  const [page, row, ended] = [cell.ownerDocument, cell.parentElement, new AbortController()];
  const carried = Object.assign(page.createElement("div"), { id: "carried", textContent: cell.textContent });
  const slotOf = (/** @type {Element} */ own) => Number(own.getAttribute("col-id"));
  /** @type {Element | undefined} */
  let target;

  /** @param {PointerEvent} event */
  function follow({ clientX }) {
    if (!carried.isConnected && Math.abs(clientX - press.clientX) < SHAKE) return;
    const { top, left, height } = cell.getBoundingClientRect();
    Object.assign(carried.style, { left: `${clientX - 20}px`, top: `${top}px`, lineHeight: `${height}px` });
    page.body.append(carried);
    target?.classList.remove("target");
    target = [...(row?.children ?? [])].find((own) => {
      const box = own.getBoundingClientRect();
      return box.left <= clientX && clientX < box.right && box.left !== left && slotOf(own) < slots;
    });
    target?.classList.add("target");
    // Near an edge, further slots come into view.
    const scroller = cell.closest(".ag-center-cols-viewport");
    const box = scroller?.getBoundingClientRect();
    if (box) scroller?.scrollBy(clientX > box.right - 24 ? 16 : clientX < box.left + 8 ? -16 : 0, 0);
  }

  function end() {
    ended.abort();
    carried.remove();
    target?.classList.remove("target");
  }

  /** @param {PointerEvent} event */
  function release({ shiftKey }) {
    end();
    if (target) drop(slotOf(target), shiftKey);
  }

  const { signal } = ended;
  cell.setPointerCapture(press.pointerId);
  page.addEventListener("pointermove", follow, { signal });
  page.addEventListener("pointerup", release, { signal });
  page.addEventListener("pointercancel", end, { signal });
  page.addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
}

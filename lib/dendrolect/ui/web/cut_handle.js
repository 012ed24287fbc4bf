// The cut line as a slider: it lies over the drawn line and its label, and takes the mouse, a finger or the arrow keys.

import { countAt, nextCount, rounded } from "./cuts.js";
import { make } from "./dom.js";
import { shared } from "./shared.js";
import { counted, percent } from "./words.js";

/**
 * 1 is towards more clusters.
 * @type {Record<string, number>}
 */
const STEPS = { ArrowLeft: 1, ArrowDown: 1, ArrowRight: -1, ArrowUp: -1 };
// A hand that clicks may move by so many pixels without meaning to drag. A line snaps by as many to a round height.
const SHAKE = 3;

/** One tree alone is cut at a height. Of several, the line gives the count at which all are cut. */
export class CutHandle {
  /**
   * While it is held: where the pointer took it, and how far that was from the line.
   * @type {{ x: number, offset: number } | null}
   */
  grip = null;
  hasMoved = false;

  /**
   * @param {import("./tree_view.js").TreeView} view
   * @param {number} panel
   * @param {string} ariaLabel
   */
  constructor(view, panel, ariaLabel) {
    this.view = view;
    this.panel = panel;
    const element = make("div", { className: "cut", role: "slider", tabIndex: 0, ariaLabel, ariaValueMin: "0" });
    this.element = element;
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.drag(event);
    element.onlostpointercapture = () => this.release(() => shared.letGo());
    element.onclick = (event) => {
      // A cluster's number that lies under the line still takes its click.
      if (this.hasMoved || !view.taggedAt(view.place(event))) event.stopPropagation();
    };
    element.ondblclick = (event) => event.stopPropagation();
    element.onkeydown = (event) => this.key(event);
    for (const end of ["keyup", "blur"]) element.addEventListener(end, () => this.grip || shared.letGo());
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { view, panel } = this;
    if (event.button !== 0 || event.ctrlKey || !view.host.current) return;
    event.stopPropagation();
    this.element.setPointerCapture(event.pointerId);
    this.hasMoved = false;
    this.grip = { x: event.clientX, offset: view.place(event).x - view.xOf(panel, view.heights[panel]) };
    view.pressed = null;
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { view, panel, grip } = this;
    if (!grip) return;
    event.stopPropagation();
    // Where it began, the line is the cut of before, which need not lie at a round height.
    if (Math.abs(event.clientX - grip.x) <= SHAKE) {
      view.dragged = null;
      if (this.hasMoved) shared.cancel();
      return;
    }
    const [table, end] = [view.table(panel), view.ends[panel]];
    const exact = Math.max(0, Math.min(end, view.heightAt(panel, view.place(event).x - grip.offset)));
    const { scale } = table;
    const height = scale
      ? (scale * (100 - percent(exact, scale))) / 100
      : rounded(exact, (SHAKE * end) / view.signal("reach"));
    this.hasMoved = true;
    view.dragged = { panel, height };
    shared.move(view.panels > 1 ? { count: countAt(table, height) } : { height });
  }

  /** @param {() => void} finish */
  release(finish) {
    if (!this.grip) return;
    this.grip = this.view.dragged = null;
    finish();
    this.view.follow();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key === "Escape") this.release(() => shared.cancel());
    const table = this.view.table(this.panel);
    const ends = { Home: nextCount(table, table.order.length + 1, -1), End: 1 }[event.key];
    const count = event.key in STEPS ? nextCount(table, shared.count, STEPS[event.key]) : ends;
    if (!count || event.altKey) return;
    event.preventDefault();
    if (count !== shared.count) shared.move({ count });
  }

  place() {
    const { view, panel, element } = this;
    const [height, { scale }] = [view.heights[panel], view.table(panel)];
    Object.assign(element.style, {
      left: `${view.xOf(panel, height)}px`,
      top: `${view.top - 20}px`,
      height: `${view.signal("height") + 20}px`,
    });
    element.ariaValueNow = String(height);
    element.ariaValueMax = String(view.host.data.values.ends[panel]);
    element.ariaValueText = `${scale ? `${percent(height, scale)}%` : `Height ${height}`}, ${counted(shared.count, "cluster")}`;
  }
}

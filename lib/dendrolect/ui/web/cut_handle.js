// The cut line as a slider: it lies over the drawn line and its label, and takes the mouse, a finger or the arrow keys.

import { countAt, nextCount, rounded } from "./cuts.js";
import { make } from "./dom.js";
import { counted, percent, shared } from "./shared.js";

const KEYS = { ArrowLeft: 1, ArrowDown: 1, ArrowRight: -1, ArrowUp: -1 };
// A hand that clicks may move by so many pixels without meaning to drag.
const SHAKE = 3;

// One tree alone is cut at a height. Of several, the line gives the count at which all are cut.
export function cutHandle(view, panel, ariaLabel) {
  const handle = make("div", { className: "cut", role: "slider", tabIndex: 0, ariaLabel, ariaValueMin: 0 });
  let grip = null;
  let hasMoved = false;

  function release(act) {
    if (!grip) return;
    grip = view.dragged = null;
    act();
    view.follow();
  }

  handle.onpointerdown = (event) => {
    if (event.button !== 0 || event.ctrlKey || !view.host.current) return;
    event.stopPropagation();
    handle.setPointerCapture(event.pointerId);
    [hasMoved, view.pressed] = [false, null];
    grip = { x: event.clientX, offset: view.place(event).x - view.xOf(panel, view.heights[panel]) };
  };
  handle.onpointermove = (event) => {
    if (!grip) return;
    event.stopPropagation();
    if (!view.table(panel)) return;
    // Where it began, the line is the cut of before, which need not lie at a round height.
    if (Math.abs(event.clientX - grip.x) <= SHAKE) {
      view.dragged = null;
      return hasMoved && shared.cancel();
    }
    const end = view.ends[panel];
    const exact = Math.max(0, Math.min(end, view.heightAt(panel, view.place(event).x - grip.offset)));
    const { scale } = view.table(panel);
    const height = scale ? (scale * (100 - percent(exact, scale))) / 100 : rounded(exact, (3 * end) / view.signal("reach"));
    [hasMoved, view.dragged] = [true, { panel, height }];
    shared.move(view.panels > 1 ? { count: countAt(view.table(panel), height) } : { height });
  };
  handle.onlostpointercapture = () => release(() => shared.letGo());
  // A cluster's number that lies under the line still takes its click.
  handle.onclick = (event) => (hasMoved || !view.taggedAt(view.place(event))) && event.stopPropagation();
  handle.ondblclick = (event) => event.stopPropagation();
  handle.onkeydown = (event) => {
    if (event.key === "Escape") return release(() => shared.cancel());
    const table = view.table(panel);
    if (!table) return;
    const ends = { Home: nextCount(table, table.order.length + 1, -1), End: 1 };
    const count = event.key in KEYS ? nextCount(table, shared.count, KEYS[event.key]) : ends[event.key];
    if (!count || event.altKey) return;
    event.preventDefault();
    if (count !== shared.count) shared.move({ count });
  };
  handle.onkeyup = handle.onblur = () => grip || shared.letGo();

  handle.place = () => {
    const [height, scale] = [view.heights[panel], view.host.data.values.scales[panel]];
    Object.assign(handle.style, { left: `${view.xOf(panel, height)}px`, top: `${view.top - 20}px`, height: `${view.signal("height") + 20}px` });
    Object.assign(handle, { ariaValueNow: height, ariaValueMax: view.host.data.values.ends[panel], ariaValueText: `${scale ? `${percent(height, scale)}%` : `Height ${height}`}, ${counted(shared.count, "cluster")}` });
  };
  return handle;
}

// Pointing and selecting on a map, a scatterplot or a tree with its branch lengths.

import { shared } from "./shared.js";

/** @param {VegaItem | null} item */
function rowOf(item) {
  return item?.datum?.row ?? -1;
}

/** One that `follows` takes its colours from the shared cut. */
export class PlaneView {
  // What has been drawn, so that it is not drawn again.
  /** @type {unknown} */
  paintedCut = null;
  /** @type {unknown} */
  lit = null;

  /**
   * @param {import("./figure.js").Host} host
   * @param {HTMLElement} frame
   */
  constructor(host, frame) {
    this.host = host;
    frame.onpointerleave = () => shared.point(-1);
    host.vega.listeners.push(
      ["pointermove", (_, item) => shared.point(rowOf(item))],
      ["click", (_, item) => this.click(rowOf(item))],
    );
  }

  /** @param {number} row */
  click(row) {
    const { follows, click } = this.host.data;
    if (follows) shared.select(row);
    else if (click && row >= 0) shared.post({ kind: "look", name: click, value: shared.tree.labels[row] });
  }

  /**
   * A tree may be stretched. Anything else keeps its proportions.
   * @param {number} width
   * @param {number} mostHeight
   * @param {number[]} natural
   */
  sized(width, mostHeight, natural) {
    if (this.host.data.kind === "lengths") return [width, Math.min(natural[1], mostHeight)];
    const zoom = Math.min(width / natural[0], mostHeight / natural[1], 1.6);
    return natural.map((length) => Math.floor(length * zoom));
  }

  follow() {
    const { vega, data } = this.host;
    vega.set({ variety: shared.variety });
    if (!data.follows) return;
    const { cut, group, selection } = shared;
    if (this.paintedCut !== cut) {
      this.paintedCut = cut;
      const numbers = cut.of.map(({ number }) => number);
      vega.set({
        count: cut.clusters.length,
        ...(data.kind === "lengths" && { parted: shared.byHand.length ? cut.parted : null }),
        numbers,
        marks: numbers,
        colours: cut.of.map((cluster) => shared.colourOf(cluster).code),
      });
    }
    if (this.lit === (group ?? selection)) return;
    this.lit = group ?? selection;
    const rows = new Set(group ?? (selection && shared.rowsOf(selection)));
    vega.set({ lit: this.lit ? cut.of.map((_, row) => Number(rows.has(row))) : null });
  }
}

// Paints the part of a heatmap that is in sight, with the names and the clusters along its sides.

import { shared } from "./shared.js";
import { bytesOf } from "./store.js";
import { percent } from "./words.js";

/**
 * From ui/heatmap.py. `levels` are the places in the `ramp` of the lower triangle's cells, row after row. From the
 * level `dark` up a number is printed in white.
 * @typedef {{ of: string, stamp: number, levels: string, texts: string[] | null, digits: number, top: string,
 *   scale: number | null, ramp: number[][], dark: number, unit: string, treeOrder: boolean,
 *   click?: "pair" | "select", spare?: number }} HeatmapData
 *
 * A stretch of the order that belongs to one cluster.
 * @typedef {{ cluster: import("./types.js").Cluster, start: number, length: number }} Run
 */

// In pixels.
export const LEAST_NAMED_CELL = 11;
export const STRIP = 16;
const LEAST_PRINTED_CELL = 17;
const ACCENT = "#d6336c";

/**
 * A pair's place in the lower triangle.
 * @param {number} a
 * @param {number} b
 */
function placeOf(a, b) {
  return a < b ? (b * (b + 1)) / 2 + a : (a * (a + 1)) / 2 + b;
}

export class HeatmapPainter {
  // In pixels: a cell, the room for the sides, the canvas, and where the first cell's corner has scrolled to.
  cell = 1;
  margin = 0;
  width = 0;
  height = 0;
  left = 0;
  top = 0;
  /**
   * The numbers of the lower triangle, once they have come.
   * @type {Float32Array | undefined}
   */
  values;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HeatmapData} data
   * @param {CSSStyleDeclaration} style
   */
  constructor(canvas, data, style) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.data = data;
    this.style = style;
    this.order = data.treeOrder ? shared.tree.order : [...shared.tree.order.keys()];
    this.levels = bytesOf(data.levels);
    this.picture = this.pixelForEachCell();
  }

  pixelForEachCell() {
    const { order, levels } = this;
    const size = order.length;
    const image = new ImageData(size, size);
    const pixels = new Uint32Array(image.data.buffer);
    const colours = new Uint32Array(Uint8Array.from(this.data.ramp.flatMap((shade) => [...shade, 255])).buffer);
    for (let y = 0; y < size; y++) {
      for (let x = 0; x <= y; x++)
        pixels[y * size + x] = pixels[x * size + y] = colours[levels[placeOf(order[y], order[x])]];
    }
    const picture = new OffscreenCanvas(size, size);
    picture.getContext("2d")?.putImageData(image, 0, 0);
    return picture;
  }

  roomForNames() {
    this.context.font = `13px ${this.style.fontFamily}`;
    return Math.min(140, Math.max(...shared.tree.labels.map((label) => this.context.measureText(label).width))) + 10;
  }

  /**
   * For a tooltip.
   * @param {number} a
   * @param {number} b
   */
  exactText(a, b) {
    const value = this.values?.[placeOf(a, b)];
    if (value === undefined) return "…";
    if (Number.isNaN(value)) return "–";
    // The values come with 7 digits, of which the last may tip a half.
    const exact = Number(value.toPrecision(6));
    return this.data.scale ? `${percent(exact, this.data.scale)}% alike` : String(exact);
  }

  /**
   * Python sends the texts of a small matrix.
   * @param {number} a
   * @param {number} b
   */
  cellText(a, b) {
    const { texts, scale, digits } = this.data;
    if (texts) return texts[a * this.order.length + b];
    const value = this.values?.[placeOf(a, b)] ?? Number.NaN;
    if (Number.isNaN(value)) return this.values ? "–" : "";
    return String(scale ? percent(Number(value.toPrecision(6)), scale) : Number(value.toFixed(digits)));
  }

  runs() {
    /** @type {Run[]} */
    const runs = [];
    const { of } = shared.cut;
    for (const [at, row] of this.order.entries()) {
      const last = runs.at(-1);
      if (last?.cluster === of[row]) last.length++;
      else runs.push({ cluster: of[row], start: at, length: 1 });
    }
    return runs;
  }

  /**
   * @param {number} scrollLeft
   * @param {number} scrollTop
   */
  paint(scrollLeft, scrollTop) {
    const { context, cell, margin, order } = this;
    this.left = margin - scrollLeft;
    this.top = margin - scrollTop;
    /** @type {(origin: number, size: number) => number[]} */
    const inSight = (origin, size) =>
      [...order.keys()].filter((at) => origin + (at + 1) * cell > margin && origin + at * cell < size);
    const [columns, rows, runs] = [inSight(this.left, this.width), inSight(this.top, this.height), this.runs()];
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, {
      textBaseline: "middle",
      textAlign: "center",
      imageSmoothingEnabled: cell * devicePixelRatio < 1,
    });
    this.beyond(margin, margin, () => {
      context.drawImage(this.picture, this.left, this.top, order.length * cell, order.length * cell);
      if (cell >= LEAST_PRINTED_CELL) this.paintNumbers(rows, columns);
      this.outlineClusters(runs);
      this.outlineMarkedRows();
      if (this.data.click === "pair" && shared.told.pair) this.outlinePair(shared.told.pair);
    });
    this.beyond(0, margin, () => this.paintSide(this.top, rows, runs, false));
    this.beyond(margin, 0, () => this.paintSide(this.left, columns, runs, true));
  }

  /**
   * Paints only to the right of x and below y.
   * @param {number} x
   * @param {number} y
   * @param {() => void} paint
   */
  beyond(x, y, paint) {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(x, y, this.width, this.height);
    context.clip();
    paint();
    context.restore();
  }

  /**
   * All of them, or none if one would not fit.
   * @param {number[]} rows
   * @param {number[]} columns
   */
  paintNumbers(rows, columns) {
    const { context, cell, order } = this;
    context.font = `${cell >= 36 ? 13 : 10}px ${this.style.fontFamily}`;
    const cells = rows.flatMap((y) => columns.map((x) => ({ x, y, text: this.cellText(order[y], order[x]) })));
    if ([...new Set(cells.map(({ text }) => text))].some((text) => context.measureText(text).width > cell - 3)) return;
    for (const { x, y, text } of cells) {
      context.fillStyle = this.levels[placeOf(order[y], order[x])] >= this.data.dark ? "white" : "#111";
      context.fillText(text, this.left + (x + 0.5) * cell, this.top + (y + 0.5) * cell + 1);
    }
  }

  /**
   * @param {number[]} box x, y, width and height, in cells
   * @param {string} strokeStyle
   * @param {number} lineWidth
   */
  outline([x, y, width, height], strokeStyle, lineWidth) {
    const { context, cell } = this;
    Object.assign(context, { strokeStyle, lineWidth });
    context.strokeRect(this.left + x * cell + 1, this.top + y * cell + 1, width * cell - 2, height * cell - 2);
  }

  /**
   * In grid order a cluster lies in several blocks.
   * @param {Run[]} runs
   */
  outlineClusters(runs) {
    for (const a of runs) {
      for (const b of runs.length > 80 ? [a] : runs.filter((run) => run.cluster === a.cluster)) {
        this.outline([a.start, b.start, a.length, b.length], shared.colourOf(a.cluster).code, this.cell < 5 ? 2 : 3);
      }
    }
  }

  /** A tint would change the shades, and so the distances that they seem to show. */
  outlineMarkedRows() {
    const { context, cell, order } = this;
    const selected = this.data.click === "select" && shared.selection;
    const marked = new Set(
      shared.group ?? (shared.variety >= 0 ? [shared.variety] : selected ? shared.rowsOf(selected) : []),
    );
    Object.assign(context, { strokeStyle: ACCENT, lineWidth: cell < 5 ? 1.5 : 2 });
    let start = 0;
    for (const [at, row] of order.entries()) {
      if (!marked.has(row)) start = at + 1;
      else if (!marked.has(order[at + 1]))
        context.strokeRect(this.left + 1, this.top + start * cell, order.length * cell - 2, (at + 1 - start) * cell);
    }
  }

  /** @param {number[]} pair */
  outlinePair(pair) {
    const [y, x] = pair.map((row) => this.order.indexOf(row));
    // A tiny cell gets a frame that can be seen.
    const spare = Math.max(0, (9 / this.cell - 1) / 2);
    const box = [x - spare, y - spare, 1 + 2 * spare, 1 + 2 * spare];
    this.outline(box, "white", 5);
    this.outline(box, ACCENT, 3);
  }

  /**
   * Long names often differ only at the end, so the middle goes.
   * @param {string} label
   */
  fitted(label) {
    const letters = [...label];
    let name = label;
    for (let half = Math.min(20, letters.length >> 1); half > 1; half--) {
      if (this.context.measureText(name).width <= this.margin - STRIP - 4) break;
      name = [...letters.slice(0, half), "…", ...letters.slice(-half)].join("");
    }
    return name;
  }

  /**
   * The clusters' strip and the names. Along the top they are the same, turned a quarter.
   * @param {number} origin
   * @param {number[]} places
   * @param {Run[]} runs
   * @param {boolean} isTurned
   */
  paintSide(origin, places, runs, isTurned) {
    const { context, cell, margin, order } = this;
    const { fontFamily, color } = this.style;
    const [across, hasNames] = [isTurned ? -1 : 1, cell >= LEAST_NAMED_CELL];
    if (isTurned) context.rotate(-Math.PI / 2);
    context.font = `700 10px ${fontFamily}`;
    for (const { cluster, start, length } of runs) {
      context.fillStyle = shared.colourOf(cluster).code;
      context.fillRect(
        across * (margin - STRIP),
        origin + start * cell,
        across * (STRIP - 3),
        length * cell - (hasNames ? 1 : 0),
      );
      context.fillStyle = "white";
      context.save();
      context.translate(across * (margin - STRIP / 2 - 1.5), origin + (start + length / 2) * cell);
      if (isTurned) context.rotate(Math.PI / 2);
      if (length * cell >= LEAST_NAMED_CELL) context.fillText(String(cluster.number), 0, 1, STRIP - 4);
      context.restore();
    }
    context.textAlign = isTurned ? "left" : "right";
    for (const at of hasNames ? places : []) {
      const isFound = order[at] === shared.variety;
      context.font = `${isFound ? 700 : 400} ${Math.min(13, Math.floor(cell) - 1)}px ${fontFamily}`;
      context.fillStyle = isFound ? ACCENT : color;
      context.fillText(
        this.fitted(shared.tree.labels[order[at]]),
        across * (margin - STRIP - 4),
        origin + (at + 0.5) * cell,
      );
    }
  }
}

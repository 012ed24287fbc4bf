// A heatmap that scrolls under fixed labels. Only the part in sight is drawn.

import { component } from "./dom.js";
import { bytesOf } from "./store.js";
import { percent, shared, showTip } from "./shared.js";

const NAMED = 11; // the smallest cell, in pixels, that has room for a name
const STRIP = 16;
const FRAME = `<div class="dl-tools"><span class="scale"><span class="low"></span><span class="ramp"></span><span class="high"></span></span>
  <input type="search" placeholder="Find a variety" aria-label="Find a variety in the heatmap">
  <button aria-label="Zoom in">+</button><button aria-label="Zoom out">−</button><button>Fit</button></div>
  <div class="scroller"><div class="whole"><canvas role="img"></canvas></div></div>`;

// The numbers behind each heatmap's shades, which arrive after them: by the element that brought them.
const numbers = new Map();

class Heatmap {
  zoom = 0; // the size of a cell, or 0 to fit

  constructor(root) {
    this.root = Object.assign(root, { className: "dl-heatmap" });
    this.root.innerHTML = FRAME;
    [this.scroller, this.canvas] = [".scroller", "canvas"].map((part) => this.part(part));
    this.scroller.onscroll = () => this.current && this.draw();
    this.canvas.onpointermove = this.canvas.onpointerdown = (event) => this.point(event);
    this.canvas.onpointerleave = (event) => (showTip(event, ""), shared.point(-1));
    // A click has whole pixels, and a cell may be smaller than one: so the pair is the one last pointed at.
    this.canvas.onclick = () => {
      if (!this.pair) return;
      if (this.data.click === "select") shared.select(this.pair[0]);
      else if (this.data.click && this.pair[0] !== this.pair[1]) shared.post({ kind: "pair", members: this.pair.map((row) => shared.tree.labels[row]) });
    };
    // A pinch comes as a wheel with Ctrl.
    const pinch = (event) => {
      if (!this.current || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.zoomTo(Math.min(48, this.cell * Math.exp(-Math.max(-50, Math.min(50, event.deltaY)) / 100)));
    };
    this.scroller.addEventListener("wheel", pinch, { passive: false });
    const [closer, farther, fit] = this.root.querySelectorAll("button");
    closer.onclick = () => this.zoomTo(Math.min(48, this.cell * 2));
    farther.onclick = () => this.zoomTo(this.cell / 2);
    fit.onclick = () => this.zoomTo(0);
    this.part("input").oninput = ({ target }) => this.find(target.value);
    new ResizeObserver(() => root.isConnected && this.current && this.layOut()).observe(root);
    document.fonts.ready.then(() => this.current && this.layOut());
    shared.watch(root, () => this.refresh());
  }

  get current() {
    return shared.ready && this.data?.of === shared.tree.of;
  }

  get values() {
    return [...numbers.values()].find(({ stamp }) => stamp === this.data.stamp)?.values;
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  // Python sends the lower triangle, row after row.
  at(a, b) {
    return a < b ? this.at(b, a) : (a * (a + 1)) / 2 + b;
  }

  // The values come with 7 digits, of which the last may tip a half.
  percentAt(value) {
    return percent(Number(value.toPrecision(6)), this.data.scale);
  }

  show(data) {
    this.wanted = { ...data };
    this.root.ariaBusy = "true";
    this.refresh();
  }

  refresh() {
    const data = this.wanted;
    if (!shared.ready || data?.of !== shared.tree.of) return;
    if (data === this.data) return this.draw();
    const { ramp, top, unit } = (this.data = data);
    const n = (this.n = shared.tree.labels.length);
    const order = (this.order = data.treeOrder ? shared.tree.order : [...shared.tree.order.keys()]);
    this.levels = bytesOf(data.levels);
    const picture = new ImageData(n, n);
    const [pixels, colours] = [new Uint32Array(picture.data.buffer), new Uint32Array(Uint8Array.from(ramp.flatMap((shade) => [...shade, 255])).buffer)];
    for (let y = 0; y < n; y++) {
      for (let x = 0; x <= y; x++) pixels[y * n + x] = pixels[x * n + y] = colours[this.levels[this.at(order[y], order[x])]];
    }
    this.picture = new OffscreenCanvas(n, n);
    this.picture.getContext("2d").putImageData(picture, 0, 0);
    this.part(".low").textContent = data.scale ? "100%" : "0";
    this.part(".high").textContent = `${top} (${unit})`;
    this.part(".ramp").style.background = `linear-gradient(to right, ${ramp.filter((_, at) => at % 51 === 0).map((shade) => `rgb(${shade})`)})`;
    for (const tool of this.root.querySelectorAll("button, input")) tool.hidden = n <= 14 || (tool.matches("input") && data.click === "select");
    this.part("input").value = shared.sought;
    this.canvas.ariaLabel = `Heatmap of ${n} varieties: ${unit}`;
    this.canvas.style.cursor = data.click ? "pointer" : "default";
    this.layOut();
    // Another tree has the variety elsewhere.
    if (this.zoom && shared.found >= 0) this.zoomTo(this.cell, order.indexOf(shared.found) + 0.5);
    this.root.ariaBusy = null;
  }

  layOut() {
    const context = this.canvas.getContext("2d");
    const style = getComputedStyle(this.root);
    [this.ink, this.family] = [style.color, style.fontFamily];
    context.font = `13px ${this.family}`;
    const names = Math.min(140, Math.max(...shared.tree.labels.map((label) => context.measureText(label).width))) + 10;
    const most = this.data.spare ? Math.max(340, innerHeight - this.data.spare) : 720;
    const room = Math.min(this.root.clientWidth, most) - STRIP - 2;
    const fitted = (room - names) / this.n >= NAMED ? Math.min(44, (room - names) / this.n) : Math.min(room / this.n, NAMED - 0.1);
    if (this.zoom <= fitted) this.zoom = 0;
    this.cell = this.zoom || fitted;
    this.margin = STRIP + (this.cell >= NAMED ? names : 0);
    const whole = Math.floor(this.margin + this.n * this.cell + 2);
    Object.assign(this.part(".whole").style, { width: `${whole}px`, height: `${whole}px` });
    this.scroller.style.maxHeight = `${most}px`;
    [this.width, this.height] = [Math.min(whole, this.scroller.clientWidth), Math.min(whole, this.scroller.clientHeight)];
    Object.assign(this.canvas, { width: this.width * devicePixelRatio, height: this.height * devicePixelRatio });
    Object.assign(this.canvas.style, { width: `${this.width}px`, height: `${this.height}px` });
    this.draw();
  }

  zoomTo(cell, place) {
    const { scrollLeft, scrollTop } = this.scroller;
    const middle = (scrolled, seen) => place ?? (scrolled + (seen - this.margin) / 2) / this.cell;
    const [x, y] = [middle(scrollLeft, this.width), middle(scrollTop, this.height)];
    this.zoom = cell;
    this.layOut();
    this.scroller.scrollTo(x * this.cell - (this.width - this.margin) / 2, y * this.cell - (this.height - this.margin) / 2);
  }

  find(text) {
    shared.sought = text;
    if (shared.found >= 0) this.zoomTo(Math.max(this.cell, 16), this.order.indexOf(shared.found) + 0.5);
    shared.tell();
  }

  pairAt({ offsetX, offsetY }) {
    if (offsetX < this.margin || offsetY < this.margin) return null;
    const row = (offset, scrolled) => this.order[Math.floor((offset - this.margin + scrolled) / this.cell)];
    const pair = [row(offsetY, this.scroller.scrollTop), row(offsetX, this.scroller.scrollLeft)];
    return pair.includes(undefined) ? null : pair;
  }

  point(event) {
    const pair = (this.pair = this.current ? this.pairAt(event) : null);
    const value = pair && this.values?.[this.at(...pair)];
    const number = typeof value !== "number" ? "…" : Number.isNaN(value) ? "–" : this.data.scale ? `${this.percentAt(value)}% alike` : Number(value.toPrecision(6));
    showTip(event, pair && `${pair.map((row) => shared.tree.labels[row]).join(" – ")}\n${number}`);
    if (this.data.click === "select") shared.point(pair?.[0] ?? -1);
  }

  // Stretches of the order that belong to one cluster.
  runs() {
    const runs = [];
    this.order.forEach((row, at) => {
      const cluster = shared.cut.of[row];
      if (runs.at(-1)?.cluster === cluster) runs.at(-1).length++;
      else runs.push({ cluster, start: at, length: 1 });
    });
    return runs;
  }

  draw() {
    const { cell, margin, n, width, height } = this;
    const [{ order, values }, { texts, digits, dark }] = [this, this.data];
    const chosen = this.data.click === "pair" && shared.told.pair;
    const [left, top] = [margin - this.scroller.scrollLeft, margin - this.scroller.scrollTop];
    const inSight = (origin, size) => [...order.keys()].filter((at) => origin + (at + 1) * cell > margin && origin + at * cell < size);
    const [columns, rows, runs] = [inSight(left, width), inSight(top, height), this.runs()];
    const context = this.canvas.getContext("2d");
    const within = (x, y, paint) => {
      context.save();
      context.beginPath();
      context.rect(x, y, width, height);
      context.clip();
      paint();
      context.restore();
    };
    const outline = (x, y, w, h, colour, thickness) => {
      Object.assign(context, { strokeStyle: colour, lineWidth: thickness });
      context.strokeRect(left + x * cell + 1, top + y * cell + 1, w * cell - 2, h * cell - 2);
    };
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, { textBaseline: "middle", textAlign: "center", imageSmoothingEnabled: cell * devicePixelRatio < 1 });

    within(margin, margin, () => {
      context.drawImage(this.picture, left, top, n * cell, n * cell);
      context.font = `${cell >= 36 ? 13 : 10}px ${this.family}`;
      const printed = (cell < 17 || !(texts || values) ? [] : rows).flatMap((y) =>
        columns.map((x) => {
          const at = this.at(order[y], order[x]);
          // Python prints no number in so large a matrix, and so sends none.
          const text = texts?.[order[y] * n + order[x]] ?? (Number.isNaN(values[at]) ? "–" : this.data.scale ? this.percentAt(values[at]) : Number(values[at].toFixed(digits)));
          return [x, y, text, this.levels[at]];
        }),
      );
      if ([...new Set(printed.map(([, , text]) => text))].every((text) => context.measureText(text).width <= cell - 3)) {
        for (const [x, y, text, level] of printed) {
          context.fillStyle = level >= dark ? "white" : "#111";
          context.fillText(text, left + (x + 0.5) * cell, top + (y + 0.5) * cell + 1);
        }
      }
      // In grid order a cluster lies in several blocks.
      for (const a of runs) {
        for (const b of runs.length > 80 ? [a] : runs.filter((run) => run.cluster === a.cluster)) {
          outline(a.start, b.start, a.length, b.length, shared.colourOf(a.cluster).code, cell < 5 ? 2 : 3);
        }
      }
      const selected = this.data.click === "select" && shared.cut.of[shared.selected];
      const lit = new Set(shared.group ?? (shared.variety >= 0 ? [shared.variety] : selected ? shared.rowsOf(selected) : []));
      // A tint would change the shades, and so the distances that they seem to show.
      for (let start = 0, end = 1; start < n; start = end++) {
        if (!lit.has(order[start])) continue;
        while (lit.has(order[end])) end++;
        Object.assign(context, { strokeStyle: "#d6336c", lineWidth: cell < 5 ? 1.5 : 2 });
        context.strokeRect(left + 1, top + start * cell, n * cell - 2, (end - start) * cell);
      }
      if (chosen) {
        const [y, x] = chosen.map((row) => order.indexOf(row));
        const spare = Math.max(0, (9 / cell - 1) / 2);
        outline(x - spare, y - spare, 1 + 2 * spare, 1 + 2 * spare, "white", 5);
        outline(x - spare, y - spare, 1 + 2 * spare, 1 + 2 * spare, "#d6336c", 3);
      }
    });
    within(0, margin, () => this.drawSide(context, top, rows, runs, false));
    within(margin, 0, () => this.drawSide(context, left, columns, runs, true));
  }

  // The names and the clusters' strip. Along the top they are the same, turned a quarter.
  drawSide(context, origin, places, runs, turned) {
    const { cell, margin } = this;
    const [{ order }, { labels }] = [this, shared.tree];
    const across = (offset) => (turned ? -offset : offset);
    if (turned) context.rotate(-Math.PI / 2);
    context.font = `700 10px ${this.family}`;
    for (const { cluster, start, length } of runs) {
      context.fillStyle = shared.colourOf(cluster).code;
      context.fillRect(across(margin - STRIP), origin + start * cell, across(STRIP - 3), length * cell - (cell >= NAMED));
      context.fillStyle = "white";
      context.save();
      context.translate(across(margin - STRIP / 2 - 1.5), origin + (start + length / 2) * cell);
      if (turned) context.rotate(Math.PI / 2);
      if (length * cell >= NAMED) context.fillText(cluster.number, 0, 1, STRIP - 4);
      context.restore();
    }
    context.textAlign = turned ? "left" : "right";
    for (const at of cell >= NAMED ? places : []) {
      const found = order[at] === shared.variety;
      context.font = `${found ? 700 : 400} ${Math.min(13, Math.floor(cell) - 1)}px ${this.family}`;
      context.fillStyle = found ? "#d6336c" : this.ink;
      // Long names often differ only at the end, so the middle goes.
      const letters = [...labels[order[at]]];
      let name = letters.join("");
      for (let half = Math.min(20, letters.length >> 1); half > 1 && context.measureText(name).width > margin - STRIP - 4; half--) {
        name = [...letters.slice(0, half), "…", ...letters.slice(-half)].join("");
      }
      context.fillText(name, across(margin - STRIP - 4), origin + (at + 0.5) * cell);
    }
  }
}

export default component((root, first) => {
  if (first.numbers) {
    return (data) => {
      for (const element of numbers.keys()) if (!element.isConnected) numbers.delete(element);
      numbers.set(root, { stamp: data.stamp, values: new Float32Array(bytesOf(data.numbers).buffer) });
      shared.tell();
    };
  }
  const heatmap = new Heatmap(root);
  return (data) => heatmap.show(data);
});

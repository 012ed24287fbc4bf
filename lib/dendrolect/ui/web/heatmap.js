// A heatmap that scrolls under fixed labels. Only the part in sight is drawn.

import { component } from "./dom.js";

const NAMED = 11; // the smallest cell, in pixels, that has room for a name
const STRIP = 16;
const MOST_HEIGHT = 720;
const FRAME = `<div class="bar"><span class="low"></span><span class="ramp"></span><span class="high"></span>
  <span class="zoom"><input list="names" placeholder="Find a variety" aria-label="Find a variety"><datalist id="names"></datalist>
  <button aria-label="Zoom in">+</button><button aria-label="Zoom out">−</button><button>Fit</button></span></div>
  <div class="scroller"><div class="whole"><canvas role="img"></canvas></div></div><div class="tip" hidden></div>`;

const figure = (value, digits) => (Number.isNaN(value) ? "–" : String(Number(value.toPrecision(Math.max(digits, String(Math.round(value)).length)))));

function ramp(shades) {
  const context = new OffscreenCanvas(256, 1).getContext("2d");
  const gradient = context.createLinearGradient(0, 0, 256, 0);
  shades.forEach((shade, at) => gradient.addColorStop(at / (shades.length - 1), shade));
  context.fillStyle = gradient;
  context.fillRect(0, 0, 256, 1);
  return new Uint32Array(context.getImageData(0, 0, 256, 1).data.buffer);
}

class Heatmap {
  zoom = 0; // the size of a cell, or 0 to fit

  constructor(root) {
    this.root = Object.assign(root, { className: "dl-heatmap" });
    this.root.innerHTML = FRAME;
    [this.scroller, this.canvas, this.tip] = [".scroller", "canvas", ".tip"].map((part) => this.part(part));
    this.scroller.onscroll = () => this.draw();
    this.canvas.onpointermove = (event) => this.point(event);
    this.canvas.onpointerleave = () => (this.tip.hidden = true);
    this.canvas.onclick = (event) => {
      const pair = this.pairAt(event);
      if (pair && pair[0] !== pair[1] && this.data.clickable) this.report("pair", pair.map((row) => this.data.labels[row]));
    };
    const [closer, farther, fit] = this.root.querySelectorAll("button");
    closer.onclick = () => this.zoomTo(Math.min(48, this.cell * 2));
    farther.onclick = () => this.zoomTo(this.cell / 2);
    fit.onclick = () => this.zoomTo(0);
    this.part("input").onchange = ({ target }) => this.find(target.value.trim().toLowerCase());
    new ResizeObserver(() => this.data && root.isConnected && this.layOut()).observe(root);
    document.fonts.ready.then(() => this.data && this.layOut());
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  value(a, b) {
    return a < b ? this.value(b, a) : this.values[(a * (a + 1)) / 2 + b];
  }

  show(data, report) {
    const { labels, order, shades, unit } = (this.data = data);
    const n = (this.n = labels.length);
    const text = atob(data.values);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    this.values = new Float32Array(bytes.buffer);
    this.report = report;
    this.top = this.values.reduce((most, value) => (value > most ? value : most), 0) || 1;
    const picture = new ImageData(n, n);
    const [pixels, colours] = [new Uint32Array(picture.data.buffer), ramp(shades)];
    for (let y = 0; y < n; y++) {
      for (let x = 0; x < n; x++) pixels[y * n + x] = colours[Math.round((255 * this.value(order[y], order[x])) / this.top)];
    }
    this.picture = new OffscreenCanvas(n, n);
    this.picture.getContext("2d").putImageData(picture, 0, 0);
    this.part(".low").textContent = "0";
    this.part(".high").textContent = `${figure(this.top, 4)} (${unit})`;
    this.part(".ramp").style.background = `linear-gradient(to right, ${shades})`;
    this.part(".zoom").hidden = n <= 14;
    this.part("datalist").replaceChildren(...labels.map((label) => new Option(label, label)));
    this.canvas.ariaLabel = `Heatmap of ${n} varieties: ${unit}`;
    this.canvas.style.cursor = data.clickable ? "pointer" : "default";
    this.layOut();
  }

  layOut() {
    const context = this.canvas.getContext("2d");
    const style = getComputedStyle(this.root);
    [this.ink, this.family] = [style.color, style.fontFamily];
    context.font = `13px ${this.family}`;
    const names = Math.min(140, Math.max(...this.data.labels.map((label) => context.measureText(label).width))) + 10;
    const room = Math.min(this.root.clientWidth, MOST_HEIGHT) - STRIP - 2;
    const fitted = (room - names) / this.n >= NAMED ? Math.min(44, (room - names) / this.n) : Math.min(room / this.n, NAMED - 0.1);
    if (this.zoom <= fitted) this.zoom = 0;
    this.cell = this.zoom || fitted;
    this.margin = STRIP + (this.cell >= NAMED ? names : 0);
    const whole = Math.floor(this.margin + this.n * this.cell + 2);
    Object.assign(this.part(".whole").style, { width: `${whole}px`, height: `${whole}px` });
    this.scroller.style.maxHeight = `${MOST_HEIGHT}px`;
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

  find(name) {
    const names = this.data.labels.map((label) => label.toLowerCase());
    this.found = names.includes(name) ? names.indexOf(name) : name ? names.findIndex((label) => label.includes(name)) : -1;
    if (this.found >= 0) this.zoomTo(Math.max(this.cell, 16), this.data.order.indexOf(this.found) + 0.5);
  }

  pairAt({ offsetX, offsetY }) {
    if (offsetX < this.margin || offsetY < this.margin) return null;
    const row = (offset, scrolled) => this.data.order[Math.floor((offset - this.margin + scrolled) / this.cell)];
    const pair = [row(offsetY, this.scroller.scrollTop), row(offsetX, this.scroller.scrollLeft)];
    return pair.includes(undefined) ? null : pair;
  }

  point(event) {
    const pair = this.pairAt(event);
    this.tip.hidden = !pair;
    if (!pair) return;
    this.tip.textContent = `${pair.map((row) => this.data.labels[row]).join(" – ")}\n${figure(this.value(...pair), 6)}`;
    Object.assign(this.tip.style, { left: `${event.clientX + 14}px`, top: `${event.clientY + 14}px` });
  }

  // Stretches of the order that belong to one cluster.
  runs() {
    const runs = [];
    this.data.order.forEach((row, at) => {
      const cluster = this.data.cluster[row];
      if (runs.at(-1)?.cluster === cluster) runs.at(-1).length++;
      else runs.push({ cluster, start: at, length: 1 });
    });
    return runs;
  }

  draw() {
    const { cell, margin, n, width, height } = this;
    const { order, colours, chosen } = this.data;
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
      const printed = cell < 17 ? [] : rows.flatMap((y) => columns.map((x) => [x, y, this.value(order[y], order[x])]));
      const fits = (decimals) => printed.every(([, , value]) => context.measureText(Number(value.toFixed(decimals))).width <= cell - 7);
      const least = Math.max(0, 1 - Math.floor(Math.log10(this.top)));
      const decimals = [least + 1, least].find(fits);
      if (decimals !== undefined) {
        for (const [x, y, value] of printed) {
          context.fillStyle = value > 0.62 * this.top ? "white" : "#111";
          context.fillText(Number.isNaN(value) ? "–" : Number(value.toFixed(decimals)), left + (x + 0.5) * cell, top + (y + 0.5) * cell + 1);
        }
      }
      // In grid order a cluster lies in several blocks.
      for (const a of runs) {
        for (const b of runs.length > 80 ? [a] : runs.filter((run) => run.cluster === a.cluster)) {
          outline(a.start, b.start, a.length, b.length, colours[a.cluster], cell < 5 ? 2 : 3);
        }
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
    const { order, labels, colours } = this.data;
    const across = (offset) => (turned ? -offset : offset);
    if (turned) context.rotate(-Math.PI / 2);
    context.font = `700 10px ${this.family}`;
    for (const { cluster, start, length } of runs) {
      context.fillStyle = colours[cluster];
      context.fillRect(across(margin - STRIP), origin + start * cell, across(STRIP - 3), length * cell - (cell >= NAMED));
      context.fillStyle = "white";
      context.save();
      context.translate(across(margin - STRIP / 2 - 1.5), origin + (start + length / 2) * cell);
      if (turned) context.rotate(Math.PI / 2);
      if (length * cell >= NAMED) context.fillText(cluster + 1, 0, 1, STRIP - 4);
      context.restore();
    }
    context.textAlign = turned ? "left" : "right";
    for (const at of cell >= NAMED ? places : []) {
      const found = order[at] === this.found;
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

export default component((root) => {
  const heatmap = new Heatmap(root);
  return (data, { setTriggerValue }) => heatmap.show(data, setTriggerValue);
});

// One Vega view, kept alive while its tables and parameters change.

import { showTip } from "./shared.js";

// By Vega-Lite specification: its Vega, since compiling takes longer than drawing.
const compiled = new Map();

function rowsOf(text) {
  const [names, ...columns] = JSON.parse(text);
  const rows = columns[0].map(() => ({}));
  names.forEach((name, at) => columns[at].forEach((value, row) => (rows[row][name] = value)));
  return rows;
}

const ONLY_ERRORS = 1;
const asText = (value) => (value && typeof value === "object" ? Object.entries(value).map((entry) => entry.join(": ")).join("\n") : value);

export class VegaView {
  texts = {};
  rows = {};
  values = {};

  // The names of the tables and parameters that the view has not seen yet.
  changed = new Set();
  listeners = [];
  drawing = Promise.resolve();

  constructor(container, figure) {
    Object.assign(this, { container, figure });
  }

  // Tables come as JSON, so that an unchanged one is known at a glance.
  load(tables) {
    for (const [name, text] of Object.entries(tables)) {
      if (this.texts[name] !== text) this.fill(name, rowsOf((this.texts[name] = text)));
    }
  }

  fill(name, rows) {
    this.rows[name] = rows;
    this.draw(`table ${name}`);
  }

  set(values) {
    for (const [name, value] of Object.entries(values)) {
      const [old, isSmall] = [this.values[name], !Array.isArray(value) || (value.length < 5 && !value[0]?.length)];
      if (old === value || (isSmall && JSON.stringify(old) === JSON.stringify(value))) continue;
      this.values[name] = value;
      this.draw(name);
    }
  }

  // All changes of one event are drawn together.
  draw(change) {
    if (!this.changed.size) this.drawing = this.drawing.then(() => (this.view ? this.update() : this.create())).then(() => this.drawn()).catch(reportError);
    this.changed.add(change);
  }

  update() {
    for (const { name } of this.spec.data) if (this.changed.has(`table ${name}`)) this.view.data(name, this.rows[name]);
    for (const name of this.signals) if (this.changed.has(name)) this.view.signal(name, this.values[name]);
    this.changed.clear();
    return this.view.runAsync();
  }

  async create() {
    const { spec: text, margins, size, many, description } = this.figure;
    const autosize = margins ? "none" : size ? { type: "fit", contains: "padding", resize: true } : "pad";
    const source = compiled.get(text) ?? { ...JSON.parse(text), ...(size && { width: 1, height: 1 }), autosize, background: "transparent", padding: 4 };
    const patch = (spec) => {
      if (compiled.size > 30) compiled.delete(compiled.keys().next().value);
      compiled.set(text, (this.spec = spec));
      this.signals = ["width", "height", "padding", ...spec.signals.map(({ name }) => name)];
      this.changed.clear();
      const { width = spec.width, height = spec.height, padding = spec.padding } = this.values;
      return {
        ...{ ...spec, width, height, padding, description },
        signals: spec.signals.map((signal) => (signal.name in this.values ? { ...signal, value: this.values[signal.name] } : signal)),
        data: spec.data.map((table) => (table.source ? table : { ...table, values: this.rows[table.name] ?? [] })),
        // A label or a border must not take the pointer from the area under it.
        marks: spec.marks.map((mark) => ({ ...mark, interactive: mark.type === "group" || Boolean(mark.encode?.update?.tooltip) })),
      };
    };
    const options = {
      mode: compiled.has(text) ? "vega" : "vega-lite",
      // Few marks are drawn as SVG, whose text can be read out and searched; many on a canvas, which is quicker.
      renderer: many ? "canvas" : "svg",
      tooltip: (_, event, __, value) => showTip(event, asText(value)),
      logLevel: ONLY_ERRORS,
    };
    this.view = (await window.vegaEmbed(this.container, source, { ...options, patch, actions: false, defaultStyle: false, hover: false })).view;
    for (const listener of this.listeners) this.view.addEventListener(...listener);
  }

  close() {
    this.drawing.then(() => this.view?.finalize());
  }
}

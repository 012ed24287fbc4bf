// One Vega view, kept alive while its tables and parameters change.

import { showTip } from "./tip.js";

const MOST_COMPILED = 30;
const ONLY_ERRORS = 1;

/**
 * The parts of a Vega specification that are filled in here.
 * @typedef {{ width: number, height: number, padding: unknown, signals: { name: string }[],
 *   data: { name: string, source?: string }[], marks: { type: string, encode?: any }[] }} Spec
 */

/**
 * By Vega-Lite specification: its Vega, since compiling takes longer than drawing.
 * @type {Map<string, Spec>}
 */
const compiled = new Map();

/** @param {string} text the columns' names, and then the columns, as JSON */
function rowsOf(text) {
  /** @type {[string[], ...unknown[][]]} */
  const [names, ...columns] = JSON.parse(text);
  /** @type {Record<string, unknown>[]} */
  const rows = columns[0].map(() => ({}));
  for (const [at, name] of names.entries()) {
    for (let row = 0; row < rows.length; row++) rows[row][name] = columns[at][row];
  }
  return rows;
}

/** @param {unknown} value */
function tipText(value) {
  if (!value || typeof value !== "object") return String(value ?? "");
  return Object.entries(value)
    .map((entry) => entry.join(": "))
    .join("\n");
}

export class VegaView {
  // By name: the tables as they were sent and as rows, and the parameters.
  /** @type {Record<string, string>} */
  texts = {};
  /** @type {Record<string, any[]>} */
  rows = {};
  /** @type {Record<string, any>} */
  values = {};
  /**
   * The names of the tables and parameters that the view has not seen yet.
   * @type {Set<string>}
   */
  changed = new Set();
  /** @type {Parameters<VegaRuntime["addEventListener"]>[]} */
  listeners = [];
  drawing = Promise.resolve();
  /** @type {VegaRuntime | null} */
  view = null;
  /** @type {Spec} */
  spec;

  /**
   * @param {HTMLElement} container
   * @param {import("./figure.js").FigureData} figure
   * @param {() => void} drawn called after each drawing
   */
  constructor(container, figure, drawn) {
    this.container = container;
    this.figure = figure;
    this.drawn = drawn;
  }

  /**
   * Tables come as JSON, so that an unchanged one is known at a glance.
   * @param {Record<string, string>} tables
   */
  load(tables) {
    for (const [name, text] of Object.entries(tables)) {
      if (this.texts[name] === text) continue;
      this.texts[name] = text;
      this.fill(name, rowsOf(text));
    }
  }

  /**
   * @param {string} name
   * @param {object[]} rows
   */
  fill(name, rows) {
    this.rows[name] = rows;
    this.draw(`table ${name}`);
  }

  /** @param {Record<string, unknown>} values */
  set(values) {
    for (const [name, value] of Object.entries(values)) {
      const old = this.values[name];
      const isSmall = !Array.isArray(value) || (value.length < 5 && !value[0]?.length);
      if (old === value || (isSmall && JSON.stringify(old) === JSON.stringify(value))) continue;
      this.values[name] = value;
      this.draw(name);
    }
  }

  /**
   * All changes of one event are drawn together.
   * @param {string} change
   */
  draw(change) {
    if (!this.changed.size) {
      this.drawing = this.drawing
        .then(() => (this.view ? this.update(this.view) : this.create()))
        .then(this.drawn)
        .catch(reportError);
    }
    this.changed.add(change);
  }

  /** @param {VegaRuntime} view */
  async update(view) {
    const signals = ["width", "height", "padding", ...this.spec.signals.map(({ name }) => name)];
    for (const { name } of this.spec.data) if (this.changed.has(`table ${name}`)) view.data(name, this.rows[name]);
    for (const name of signals) if (this.changed.has(name)) view.signal(name, this.values[name]);
    this.changed.clear();
    await view.runAsync();
  }

  /**
   * With the tables and parameters as they are now.
   * @param {Spec} spec
   */
  filled(spec) {
    const [oldest] = compiled.keys();
    if (compiled.size > MOST_COMPILED) compiled.delete(oldest);
    compiled.set(this.figure.spec, spec);
    this.spec = spec;
    this.changed.clear();
    const { width = spec.width, height = spec.height, padding = spec.padding } = this.values;
    return {
      ...spec,
      width,
      height,
      padding,
      description: this.figure.description,
      signals: spec.signals.map((signal) =>
        signal.name in this.values ? { ...signal, value: this.values[signal.name] } : signal,
      ),
      data: spec.data.map((table) => (table.source ? table : { ...table, values: this.rows[table.name] ?? [] })),
      // A label or a border must not take the pointer from the area under it.
      marks: spec.marks.map((mark) => ({
        ...mark,
        interactive: mark.type === "group" || Boolean(mark.encode?.update?.tooltip),
      })),
    };
  }

  async create() {
    const { spec: text, margins, size, many } = this.figure;
    const fitted = size ? { type: "fit", contains: "padding", resize: true } : "pad";
    const fixed = {
      ...(size && { width: 1, height: 1 }),
      autosize: margins ? "none" : fitted,
      background: "transparent",
      padding: 4,
    };
    const embedded = await window.vegaEmbed?.(this.container, compiled.get(text) ?? { ...JSON.parse(text), ...fixed }, {
      mode: compiled.has(text) ? "vega" : "vega-lite",
      // Few marks are drawn as SVG, whose text can be read out and searched; many on a canvas, which is quicker.
      renderer: many ? "canvas" : "svg",
      /** @type {(handler: unknown, event: MouseEvent, item: unknown, value: unknown) => void} */
      tooltip: (_handler, event, _item, value) => showTip(event, tipText(value)),
      patch: (/** @type {Spec} */ spec) => this.filled(spec),
      logLevel: ONLY_ERRORS,
      actions: false,
      defaultStyle: false,
      hover: false,
    });
    this.view = embedded?.view ?? null;
    for (const listener of this.listeners) this.view?.addEventListener(...listener);
  }

  close() {
    this.drawing.then(() => this.view?.finalize());
  }
}

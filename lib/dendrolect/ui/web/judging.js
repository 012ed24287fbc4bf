// One item's cognate sets, as screens/items/judging.py sends them. A click or a key moves a form, or accepts the item.

import { arrowStep, button, changeDetector, component, icon, iconButton, make, targetOf } from "./dom.js";
import { shared } from "./shared.js";
import { sync } from "./sync.js";
import { canTravel, historyKey, travel } from "./undoing.js";

/**
 * A form is its variety's row, and its place in the cell. Equal forms share a line.
 * @typedef {[row: number, at: number]} Form
 * @typedef {{ segments: string[], source: string, isLoan: boolean, forms: Form[] }} FormLine
 * @typedef {{ letter: string, colour: string, isJudged: boolean, lines: FormLine[] }} CognateSet
 * @typedef {{ of: string, work: string, done: number, item: string, order: string[], isDone: boolean[],
 *   sets: CognateSet[] }} Data
 */

const KEYS =
  "↑ ↓ choose a form, a letter moves it to that set, + to a new one; click a variety to move its form alone. Enter accepts; ← → go to other items.";
const MOST_NAMED = 8;
const MOST_BUTTONS = 10;

class Judging {
  // The number of the last act that changes what is shown. Until Python has drawn it, further keys wait in `queue`.
  awaited = 0;
  /** @type {(() => void)[]} */
  queue = [];
  // The form whose line is chosen, and those that were given a line of their own, each as text.
  chosen = "";
  /** @type {Set<string>} */
  alone = new Set();
  /** @type {Map<HTMLElement, FormLine>} */
  lines = new Map();
  /**
   * Each variety's tag, with its row.
   * @type {Map<HTMLElement, number>}
   */
  tags = new Map();
  hasChanged = changeDetector();
  isOtherItem = changeDetector();
  /** @type {object | null} */
  paintedCut = null;

  chooser = make("select", { ariaLabel: "Item", onchange: () => this.showItem(this.chooser.selectedIndex) });
  tally = make("span", { className: "dl-small", role: "status" });
  bar = make("progress", { ariaLabel: "Items done" });
  list = make("div", { className: "sets", onpointerleave: () => shared.point(-1) });

  /**
   * @param {HTMLElement} root
   * @param {Data} data
   */
  constructor(root, data) {
    this.root = root;
    this.data = data;
    const undo = iconButton("Undo", "undo", () => this.travel("undo"), "bare");
    const redo = iconButton("Redo", "redo", () => this.travel("redo"), "bare");
    const accept = button("Accept", ({ detail }) => detail > 1 || this.inTurn(() => this.accept()), {
      symbol: "check",
      style: "primary",
    });
    const tools = [
      this.arrow("Previous item", -1),
      make("label", { className: "dl-field" }, this.chooser),
      this.arrow("Next item", 1),
    ];
    root.className = "dl-judging";
    root.append(
      make("div", { className: "tools" }, ...tools, accept, undo, redo),
      make("div", { className: "tools" }, this.bar, this.tally),
      this.list,
      make("p", { className: "dl-small" }, KEYS),
    );
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", (event) => (root.isConnected ? this.key(event) : listening.abort()), { signal });
    addEventListener("pointerdown", (event) => (root.isConnected ? releaseKeysAfterChoice(event) : listening.abort()), {
      signal,
    });
    shared.watch(root, () => this.draw());
    sync.watch(root, () => {
      undo.disabled = !canTravel("undo");
      redo.disabled = !canTravel("redo");
    });
  }

  get isCurrent() {
    return this.data.done >= this.awaited && shared.isCurrent(this.data);
  }

  /** @param {Data} data */
  take(data) {
    if (data.work !== this.data.work || data.done < this.data.done) Object.assign(this, { awaited: 0, queue: [] });
    this.data = data;
    this.draw();
  }

  /** @param {() => void} action */
  inTurn(action) {
    if (this.isCurrent) action();
    else this.queue.push(action);
  }

  /** @param {import("./types.js").Act} act */
  post(act) {
    this.awaited = sync.post({ work: this.data.work, item: this.data.item, ...act });
    this.root.ariaBusy = this.awaited ? "true" : null;
  }

  /** @param {import("./undoing.js").Direction} direction */
  travel(direction) {
    this.awaited = travel(direction) || this.awaited;
  }

  /** @param {number} at */
  showItem(at) {
    const { order } = this.data;
    this.chooser.selectedIndex = (at + order.length) % order.length;
    this.post({ kind: "look", name: "item", value: order[this.chooser.selectedIndex] });
  }

  /**
   * @param {string} label
   * @param {number} step
   */
  arrow(label, step) {
    const made = iconButton(
      label,
      step < 0 ? "chevron_left" : "chevron_right",
      ({ detail }) => {
        this.showItem(this.chooser.selectedIndex + step);
        // After a click, Enter is for the item that has come.
        if (detail) made.blur();
      },
      "bare",
    );
    return made;
  }

  /** Then goes on to the next item that is not done. */
  accept() {
    const { order, isDone, item } = this.data;
    const at = order.indexOf(item);
    const later = order.map((_, step) => (at + 1 + step) % order.length);
    const next = later.find((other) => other !== at && !isDone[other]) ?? (isDone[at] ? later[0] : at);
    this.post({ kind: "accept", value: order[next] });
  }

  /**
   * @param {FormLine} line
   * @param {CognateSet} [set] without one, to a new set
   */
  move(line, set) {
    const members = set?.lines.flatMap(({ forms }) => forms) ?? [];
    if (members.includes(line.forms[0])) return;
    const named = (/** @type {Form} */ [row, at]) => [shared.tree.labels[row], at];
    this.chosen = String(line.forms[0]);
    this.post({ kind: "judge", forms: line.forms.map(named), to: members.map(named) });
  }

  /** @param {HTMLElement} [element] */
  choose(element) {
    this.chosen = String((element && this.lines.get(element)?.forms[0]) ?? "");
    for (const other of this.lines.keys()) other.classList.toggle("chosen", other === element);
  }

  /**
   * @param {Form} form
   * @param {boolean} sharesItsLine
   */
  varietyElement(form, sharesItsLine) {
    const tag = make("b");
    const element = make("span", { className: "variety" }, tag, shared.tree.labels[form[0]]);
    this.tags.set(tag, form[0]);
    if (!sharesItsLine) return element;
    element.title = "Click to move this form alone";
    element.onclick = () => {
      this.chosen = String(form);
      this.alone.add(this.chosen);
      this.draw();
    };
    return element;
  }

  /**
   * @param {FormLine} line
   * @param {CognateSet} own
   */
  lineElement(line, own) {
    /** @type {HTMLElement[]} */
    const varieties = line.forms.map((form) => this.varietyElement(form, line.forms.length > 1));
    if (varieties.length > MOST_NAMED + 1) {
      const rest = varieties.splice(MOST_NAMED);
      const more = make("button", { type: "button", tabIndex: -1, className: "more" }, `and ${rest.length} more`);
      more.onclick = () => more.replaceWith(...rest);
      varieties.push(more);
    }
    const targets = [...this.data.sets, undefined].map((set) => {
      const title = set ? `Move to set ${set.letter}` : "Move to a new set";
      const target = make(
        "button",
        { type: "button", tabIndex: -1, ariaLabel: title, title, disabled: set === own },
        set?.letter ?? "+",
      );
      target.addEventListener("click", ({ detail }) => detail > 1 || this.move(line, set));
      return target;
    });
    const segments = line.segments.map((segment) =>
      make("span", { className: segment ? "" : "gap" }, segment.replace(" ", "␣") || "–"),
    );
    const element = make(
      "div",
      { className: `line is-${line.source}`, role: "listitem", tabIndex: -1, ariaLabel: line.segments.join("") },
      make("span", { className: "form" }, ...segments),
      make("span", { className: "varieties" }, line.isLoan && make("i", {}, "loan"), ...varieties),
      make("span", { className: this.data.sets.length > MOST_BUTTONS ? "moves many" : "moves" }, ...targets),
    );
    element.onfocus = () => this.choose(element);
    element.onpointerenter = () =>
      shared.point(
        -1,
        line.forms.map(([row]) => row),
      );
    this.lines.set(element, line);
    return element;
  }

  /** @param {CognateSet} set */
  setElement(set) {
    const isAlone = (/** @type {Form} */ form) => this.alone.has(String(form));
    const lines = set.lines.flatMap((line) => {
      const parts = [line.forms.filter((form) => !isAlone(form)), ...line.forms.filter(isAlone).map((form) => [form])];
      return parts.filter((forms) => forms.length).map((forms) => this.lineElement({ ...line, forms }, set));
    });
    const proposed = set.lines.every(({ source }) => source === "proposed") ? "proposed" : "partly proposed";
    const state = make(
      "span",
      { className: "dl-small" },
      set.isJudged && icon("check"),
      set.isJudged ? "judged" : proposed,
    );
    const chip = make("span", { className: "dl-chip" }, set.letter);
    chip.style.background = set.colour;
    return make(
      "div",
      { className: set.isJudged ? "set judged" : "set proposed" },
      make("div", { className: "head" }, chip, state),
      make("div", { role: "list", ariaLabel: `Set ${set.letter}` }, ...lines),
    );
  }

  drawSets() {
    const { order, isDone, sets } = this.data;
    const done = isDone.filter(Boolean).length;
    this.chooser.replaceChildren(
      ...order.map((name, at) => make("option", { ariaLabel: name }, isDone[at] ? `✓ ${name}` : name)),
    );
    Object.assign(this.bar, { max: order.length, value: done });
    this.tally.textContent = `${done} of ${order.length} items done${done < order.length ? "; the most doubtful come first" : ""}`;
    Object.assign(this, { lines: new Map(), tags: new Map(), paintedCut: null });
    this.list.replaceChildren(...sets.map((set) => this.setElement(set)));
    const [element] = [...this.lines].find(([, line]) => line.forms.some((form) => String(form) === this.chosen)) ?? [];
    this.choose(element);
    element?.scrollIntoView({ block: "nearest" });
  }

  draw() {
    if (!this.isCurrent) return;
    const { done, work, of, item, order, isDone, sets } = this.data;
    this.root.ariaBusy = null;
    if (this.isOtherItem(item)) {
      Object.assign(this, { chosen: "", alone: new Set() });
      this.list.scrollTop = 0;
    }
    if (this.hasChanged([done, work, of, item, order, isDone, sets, [...this.alone]])) this.drawSets();
    this.chooser.selectedIndex = order.indexOf(item);
    // The varieties' tags follow the cut.
    const { cut } = shared;
    for (const [tag, row] of this.paintedCut === cut ? [] : this.tags) {
      tag.textContent = String(cut.of[row].number);
      tag.style.background = shared.colourOf(cut.of[row]).code;
    }
    this.paintedCut = cut;
    while (this.queue.length && this.isCurrent) this.queue.shift()?.();
  }

  /** @param {number} step */
  chooseNext(step) {
    const elements = [...this.lines.keys()];
    const at = elements.findIndex((element) => element.classList.contains("chosen"));
    elements.at(at < 0 && step < 0 ? -1 : (at + step) % elements.length)?.focus();
  }

  /** @param {string} key a set's letter, or + for a new set */
  moveChosen(key) {
    const [, line] = [...this.lines].find(([element]) => element.classList.contains("chosen")) ?? [];
    const set = this.data.sets.find(({ letter }) => letter === key.toLowerCase());
    if (line && (set || "+=".includes(key))) this.move(line, set);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | null}
   */
  actionFor(event) {
    const [{ key }, target, direction] = [event, targetOf(event), historyKey(event)];
    if (event.ctrlKey || event.metaKey) return direction && (() => this.travel(direction));
    if (arrowStep(event)) return () => this.chooseNext(arrowStep(event));
    if (key === "ArrowLeft" || key === "ArrowRight")
      return () => this.showItem(this.chooser.selectedIndex + (key === "ArrowLeft" ? -1 : 1));
    if (/^[a-z+=]$/i.test(key)) return () => this.moveChosen(key);
    // The link that led here keeps the focus, and has no more use for Enter.
    const ownsEnter = target.closest("a, button:not(.line *)") && target.closest("a")?.pathname !== location.pathname;
    return key === "Enter" && !ownsEnter ? () => this.accept() : null;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.altKey || targetOf(event).closest("input, textarea, select, dialog, [role=slider], [role=listbox]"))
      return;
    // A key that is held presses nothing twice, not even the button that has the focus.
    const isHeldPress = event.repeat && ["Enter", " "].includes(event.key);
    const action = isHeldPress ? () => {} : this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || this.isCurrent) this.inTurn(action);
  }
}

/**
 * A list that was chosen from with the mouse gives the keys back, once it has taken the focus from its options.
 * @param {PointerEvent} event
 */
function releaseKeysAfterChoice(event) {
  const list = targetOf(event).closest("select");
  list?.addEventListener("change", () => setTimeout(() => list.blur()), { once: true });
}

export default component((root, /** @type {Data} */ first) => {
  const judging = new Judging(root, first);
  return (data) => judging.take(data);
});

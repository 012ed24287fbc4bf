// The controls of fields.py. Each sends its act for a click or a key, and otherwise only shows the work's value.

import { arrowStep, button, changeDetector, component, icon, make, moveInMenu, setText } from "./dom.js";
import { several } from "./several.js";
import { shared } from "./shared.js";
import { sync } from "./sync.js";
import { TypedText } from "./typed_text.js";
import { percent } from "./words.js";

/** @import { Act } from "./types.js" */

/**
 * @template Own what this kind of control is sent besides
 */
export class Field {
  // Until Python has drawn the outcome of the act with this number, its value is older than the user's.
  awaited = 0;

  /** @param {{ type: string, label: string, act: Act, done: number } & Own} data */
  constructor(data) {
    this.data = data;
  }

  get isWaiting() {
    return this.data.done < this.awaited;
  }

  /** @param {Partial<Act>} [parts] */
  post(parts) {
    this.awaited = sync.post({ ...this.data.act, ...parts });
  }

  /** @param {Partial<HTMLInputElement>} properties */
  typedText(properties) {
    return new TypedText(
      { ariaLabel: this.data.label, ...properties },
      () => this.data.act,
      (act) => this.post(act),
    );
  }

  /** @param {HTMLElement} control */
  labelled(control) {
    return make("label", { className: "dl-field" }, make("span", {}, this.data.label), control);
  }
}

/**
 * Builds a control, and returns the function that shows the field's data in it.
 * @template Own
 * @typedef {(root: HTMLElement, field: Field<Own>) => () => void} Kind
 */

/** @type {Kind<{ options: [value: unknown, label: string, advice: string][], value: unknown }>} */
function choice(root, field) {
  const select = make("select", { ariaLabel: field.data.label });
  select.onchange = () => field.post({ value: field.data.options[select.selectedIndex][0] });
  root.append(field.labelled(select));
  const hasChanged = changeDetector();
  return () => {
    const { options, value } = field.data;
    if (hasChanged(options)) {
      select.replaceChildren(...options.map(([, label, title]) => make("option", { title, ariaLabel: label }, label)));
    }
    const at = options.findIndex(([option]) => option === value);
    if (select.selectedIndex !== at) select.selectedIndex = at;
  };
}

/** @type {Kind<{ style: string, value: string }>} */
function text(root, field) {
  const { style } = field.data;
  const typed = field.typedText({ maxLength: 200 });
  const asHeading = () =>
    make("label", { className: `dl-editable-${style}`, title: "Click to rename" }, typed.input, icon("edit"));
  root.append(style ? asHeading() : field.labelled(typed.input));
  return () => typed.show(field.data.value);
}

/**
 * The cut's count or height. It follows the line as that is dragged.
 * @type {Kind<{ limits: [number, number], step: number }>}
 */
function number(root, field) {
  const typed = field.typedText({ inputMode: "decimal", role: "spinbutton" });
  const { input } = typed;
  const scale = () => (field.data.act.percent && shared.tree.scale) || 0;

  function follow() {
    if (!shared.ready) return;
    if (field.data.act.kind === "count") typed.show(String(shared.count));
    else typed.show(String(scale() ? percent(shared.height, scale()) : Number(shared.height.toPrecision(7))));
  }

  /** @param {number} steps */
  function move(steps) {
    const [least, most] = field.data.limits;
    const now = Number(input.value.replace(",", "."));
    const next = Math.max(least, Math.min(most, Number(((now || 0) + steps * field.data.step).toPrecision(12))));
    if (next === now) return;
    typed.replaceWith(String(next));
    if (field.data.act.kind === "count") shared.move({ count: next });
    else shared.move({ height: scale() ? (scale() * (100 - next)) / 100 : next });
    shared.letGo();
  }

  // An emptied field asks for nothing.
  input.addEventListener("blur", () => input.value.trim() || typed.replaceWith(typed.shown), true);
  input.addEventListener("keydown", (event) => {
    if (!arrowStep(event)) return;
    event.preventDefault();
    move(-arrowStep(event));
  });
  /** @type {(symbol: string, ariaLabel: string, steps: number) => HTMLElement} */
  const stepper = (symbol, ariaLabel, steps) =>
    make("button", { type: "button", tabIndex: -1, ariaLabel, onclick: () => move(steps) }, icon(symbol));
  root.append(
    field.labelled(
      make("span", { className: "dl-number" }, input, stepper("remove", "Less", -1), stepper("add", "More", 1)),
    ),
  );
  shared.watch(root, () => field.isWaiting || follow());
  return follow;
}

/** @type {Kind<{ advice: string, value: boolean }>} */
function toggle(root, field) {
  const box = make("input", { type: "checkbox", role: "switch" });
  box.onchange = () => field.post({ value: box.checked });
  root.append(
    make("label", { className: "dl-switch", title: field.data.advice }, box, make("span", {}, field.data.label)),
  );
  return () => {
    box.checked = field.data.value;
  };
}

/** @type {Kind<{ icon: string, style: string }>} */
function plainButton(root, field) {
  const made = button(field.data.label, null, { symbol: field.data.icon });
  made.onclick = ({ detail }) => {
    // The second half of a double click must not answer the next question.
    if (detail <= 1 || !field.data.act.changes) field.post();
  };
  root.append(made);
  return () => {
    made.className = `dl-button ${field.data.style}`;
    setText(made.lastChild ?? made, field.data.label);
  };
}

/** @type {Kind<{ icon: string, entries: [title: string, symbol: string, act: Act][] }>} */
function menu(root, field) {
  const list = make("div", { className: "dl-menu", role: "menu", popover: "auto" });
  for (const [title, symbol, act] of field.data.entries) {
    const choose = () => {
      list.hidePopover();
      sync.post(act);
    };
    list.append(Object.assign(button(title, choose, { symbol }), { role: "menuitem" }));
  }
  const opener = button(field.data.label, null, { symbol: field.data.icon });
  opener.popoverTargetElement = list;
  opener.append(icon("expand_more"));
  list.onbeforetoggle = () => {
    const { bottom, right } = opener.getBoundingClientRect();
    Object.assign(list.style, { top: `${bottom + 4}px`, right: `${Math.max(4, innerWidth - Math.max(right, 340))}px` });
  };
  root.onkeydown = (event) => moveInMenu(list, event);
  root.append(opener, list);
  return () => {};
}

/** @type {Record<string, Kind<any>>} */
const KINDS = { choice, text, number, several, switch: toggle, button: plainButton, menu };

export default component((root, /** @type {Field<unknown>["data"]} */ first) => {
  const field = new Field(first);
  const show = KINDS[first.type](root, field);
  const enable = () => {
    root.inert = !sync.accepts(field.data.act.work);
  };
  sync.watch(root, enable);
  return (data) => {
    field.data = data;
    enable();
    if (!field.isWaiting) show();
  };
});

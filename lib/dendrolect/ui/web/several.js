// A field for any number of names: those that are chosen as chips, and the rest offered as one types.

import { arrowStep, button, icon, isComposing, make, setChildren } from "./dom.js";
import { fitting } from "./search.js";

const MOST_OFFERED = 200;

/** @type {import("./field.js").Kind<{ names: string[], value: string[], none: string }>} */
export function several(root, field) {
  const { label } = field.data;
  const input = make("input", {
    role: "combobox",
    ariaLabel: label,
    ariaExpanded: "false",
    autocomplete: "off",
    spellcheck: false,
  });
  const box = make("div", { className: "dl-several" }, input);
  const menu = make("div", { className: "dl-menu dl-offers", role: "listbox", ariaLabel: label, popover: "manual" });
  root.append(make("div", { className: "dl-field" }, make("span", {}, label), box), menu);
  /** @type {Map<string, HTMLElement>} */
  let chips = new Map();
  /** @type {string[]} */
  let offered = [];
  let marked = -1;

  /** @param {string} name */
  function chip(name) {
    // The second half of a double click would land on the next chip.
    const made = button(name, ({ detail }) => detail > 1 || choose(name, false));
    made.append(icon("close"));
    return Object.assign(made, { ariaLabel: `Remove ${name}` });
  }

  /** @param {string[]} names */
  function draw(names) {
    chips = new Map(names.map((name) => [name, chips.get(name) ?? chip(name)]));
    setChildren(box, [...chips.values(), input]);
    input.placeholder = names.length ? "" : field.data.none;
  }

  /**
   * @param {string} name
   * @param {boolean} value
   */
  function choose(name, value) {
    field.post({ name, value });
    const others = [...chips.keys()].filter((other) => other !== name);
    draw(value ? [...others, name] : others);
    close();
  }

  /** @param {number} at */
  function mark(at) {
    marked = at;
    for (const [place, option] of [...menu.children].entries()) option.ariaSelected = String(place === at);
    menu.children[at]?.scrollIntoView({ block: "nearest" });
  }

  function offer() {
    const matching = fitting(field.data.names, input.value).filter((name) => !chips.has(name));
    offered = matching.slice(0, MOST_OFFERED);
    menu.replaceChildren(
      ...offered.map((name) => make("div", { role: "option", onclick: () => choose(name, true) }, name)),
    );
    if (!offered.length) menu.append(make("div", { className: "dl-small" }, "No such name."));
    if (matching.length > MOST_OFFERED) menu.append(make("div", { className: "dl-small" }, "Type to find others."));
    const { left, top, bottom, width } = box.getBoundingClientRect();
    Object.assign(menu.style, { left: `${left}px`, width: `${width}px` });
    menu.togglePopover(true);
    const fitsBelow = bottom + menu.offsetHeight + 8 < innerHeight;
    menu.style.top = `${fitsBelow ? bottom + 4 : Math.max(4, top - menu.offsetHeight - 4)}px`;
    menu.scrollTop = 0;
    input.ariaExpanded = "true";
    mark(input.value.trim() && offered.length ? 0 : -1);
  }

  function close() {
    Object.assign(input, { value: "", ariaExpanded: "false" });
    marked = -1;
    if (menu.isConnected) menu.togglePopover(false);
  }

  box.onclick = ({ target }) => {
    if (target !== box && target !== input) return;
    input.focus();
    offer();
  };
  input.oninput = offer;
  input.onblur = close;
  // The input keeps the focus.
  menu.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const [isOpen, last] = [input.ariaExpanded === "true", [...chips.keys()].at(-1)];
    if (isComposing(event)) return;
    if (arrowStep(event)) {
      event.preventDefault();
      if (!isOpen) offer();
      mark(Math.max(0, Math.min(marked + arrowStep(event), offered.length - 1)));
    } else if (event.key === "Enter" && offered[marked]) {
      choose(offered[marked], true);
    } else if (event.key === "Backspace" && !input.value && !event.repeat && last) {
      choose(last, false);
    } else if (event.key === "Escape" && isOpen) {
      event.stopPropagation();
      close();
    }
  };
  return () => draw(field.data.value);
}

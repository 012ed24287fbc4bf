// A field for any number of names: those that are chosen as chips, and the rest offered as one types.

import { button, icon, make } from "./dom.js";
import { bestMatch, plain } from "./grid_search.js";

const MOST_OFFERED = 200;

export function several(root, field) {
  const { label } = field.data;
  const input = make("input", { role: "combobox", ariaLabel: label, ariaExpanded: false, autocomplete: "off", spellcheck: false });
  const box = make("div", { className: "dl-several", onclick: ({ target }) => target === box && (input.focus(), offer()) }, input);
  const menu = make("div", { className: "dl-menu dl-offers", role: "listbox", ariaLabel: label, popover: "manual" });
  root.append(make("div", { className: "dl-field" }, make("span", {}, label), box), menu);
  let [chosen, offered, marked] = [[], [], -1];

  function draw(names) {
    chosen = names;
    const chips = new Map([...box.children].slice(0, -1).map((chip) => [chip.name, chip]));
    for (const [name, chip] of chips) if (!names.includes(name)) chip.remove();
    for (const name of names.filter((name) => !chips.has(name))) {
      // The second half of a double click would land on the next chip.
      const chip = button(name, ({ detail }) => detail > 1 || choose(name, false));
      chip.append(icon("close"));
      input.before(Object.assign(chip, { name, ariaLabel: `Remove ${name}` }));
    }
    input.placeholder = names.length ? "" : field.data.none;
  }

  function choose(name, value) {
    field.post(value, { ...field.data.act, name });
    draw(value ? [...chosen, name] : chosen.filter((other) => other !== name));
    close();
  }

  function mark(at) {
    marked = at;
    for (const [place, option] of [...menu.children].entries()) option.ariaSelected = place === at;
    menu.children[at]?.scrollIntoView({ block: "nearest" });
  }

  function offer() {
    const [sought, taken] = [plain(input.value.trim()), new Set(chosen)];
    const matching = field.data.names.filter((name) => !taken.has(name) && plain(name).includes(sought));
    const best = matching.splice(bestMatch(matching, input.value), sought ? 1 : 0);
    offered = [...best, ...matching];
    const options = offered.slice(0, MOST_OFFERED).map((name) => make("div", { role: "option", onclick: () => choose(name, true) }, name));
    const rest = offered.length > MOST_OFFERED ? "Type to find others." : offered.length ? "" : "No such name.";
    menu.replaceChildren(...options, ...(rest ? [make("div", { className: "dl-small" }, rest)] : []));
    const { left, top, bottom, width } = box.getBoundingClientRect();
    menu.style.width = `${width}px`;
    menu.togglePopover(true);
    const fitsBelow = bottom + menu.offsetHeight + 8 < innerHeight;
    Object.assign(menu.style, { left: `${left}px`, top: `${fitsBelow ? bottom + 4 : Math.max(4, top - menu.offsetHeight - 4)}px` });
    input.ariaExpanded = true;
    menu.scrollTop = 0;
    mark(sought && offered.length ? 0 : -1);
  }

  function close() {
    [input.value, input.ariaExpanded, marked] = ["", false, -1];
    if (menu.isConnected) menu.togglePopover(false);
  }

  input.onclick = input.oninput = offer;
  input.onblur = close;
  // The input keeps the focus.
  menu.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const isOpen = input.ariaExpanded === "true";
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (by) {
      event.preventDefault();
      if (!isOpen) offer();
      mark(Math.max(0, Math.min(marked + by, offered.length - 1, MOST_OFFERED - 1)));
    } else if (event.key === "Enter" && offered[marked]) {
      choose(offered[marked], true);
    } else if (event.key === "Backspace" && !input.value && !event.repeat && chosen.length) {
      choose(input.previousElementSibling.name, false);
    } else if (event.key === "Escape" && isOpen) {
      event.stopPropagation();
      close();
    }
  };
  return ({ value }) => draw(value);
}

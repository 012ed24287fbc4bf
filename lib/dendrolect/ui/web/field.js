// The controls of fields.py. Each sends its act for a click or a key, and otherwise only shows the work's value.

import { button, component, icon, make } from "./dom.js";
import { several } from "./several.js";
import { percent, shared } from "./shared.js";
import { sync } from "./sync.js";

const labelled = (label, control) => make("label", { className: "dl-field" }, make("span", {}, label), control);

// Each kind builds its control and returns the function that shows a value in it.
const KINDS = {
  choice(root, field) {
    const select = make("select", { ariaLabel: field.data.label });
    select.onchange = () => field.post(field.data.options[select.selectedIndex][0]);
    root.append(labelled(field.data.label, select));
    let listed;
    return ({ options, value }) => {
      if (listed !== (listed = JSON.stringify(options))) {
        select.replaceChildren(...options.map(([, label, title]) => make("option", { title, ariaLabel: label }, label)));
      }
      const at = options.findIndex(([option]) => option === value);
      if (select.selectedIndex !== at) select.selectedIndex = at;
    };
  },

  text(root, field) {
    const { label, style } = field.data;
    const [input, show] = typed(field, { maxLength: 200 });
    root.append(style ? make("label", { className: `dl-editable-${style}`, title: "Click to rename" }, input, icon("edit")) : labelled(label, input));
    return show;
  },

  number(root, field) {
    const [input, show, drop] = typed(field, { inputMode: "decimal", role: "spinbutton" });
    // An emptied field asks for nothing.
    input.addEventListener("blur", () => input.value.trim() || (drop(), follow()), true);
    function move(by) {
      const { limits: [least, most], step } = field.data;
      const now = Number(input.value.replace(",", "."));
      const next = Math.max(least, Math.min(most, Number(((now || 0) + by * step).toPrecision(12))));
      if (next === now) return;
      drop();
      input.value = next;
      const { kind, percent: inPercent } = field.data.act;
      shared.move({ [kind]: inPercent ? (shared.tree.scale * (100 - next)) / 100 : next });
      shared.letGo();
    }
    input.addEventListener("keydown", (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (by) event.preventDefault(), move(by);
    });
    const stepper = (name, ariaLabel, by) => make("button", { type: "button", tabIndex: -1, ariaLabel, onclick: () => move(by) }, icon(name));
    root.append(labelled(field.data.label, make("span", { className: "dl-number" }, input, stepper("remove", "Less", -1), stepper("add", "More", 1))));
    // Both numbers are the cut's, and follow it as it is dragged.
    const height = () => (field.data.act.percent ? percent(shared.height, shared.tree.scale) : Number(shared.height.toPrecision(7)));
    const follow = () => shared.ready && show({ value: String(field.data.act.kind === "count" ? shared.count : height()) });
    shared.watch(root, () => field.waiting() || follow());
    return follow;
  },

  several,

  switch(root, field) {
    const box = make("input", { type: "checkbox", role: "switch", onchange: () => field.post(box.checked) });
    root.append(make("label", { className: "dl-switch", title: field.data.advice }, box, make("span", {}, field.data.label)));
    return ({ value }) => (box.checked = value);
  },

  button(root, field) {
    const { label, icon: symbol, style } = field.data;
    // The second half of a double click must not answer the next question.
    const press = ({ detail }) => (detail > 1 && field.data.act.changes) || field.post();
    const made = root.appendChild(button(label, press, { symbol, style }));
    return ({ label, style }) => {
      made.className = `dl-button ${style}`;
      if (made.lastChild.textContent !== label) made.lastChild.textContent = label;
    };
  },

  menu(root, field) {
    const { label, icon: symbol, entries } = field.data;
    const menu = make("div", { className: "dl-menu", role: "menu", popover: "auto" });
    for (const [title, symbol, act] of entries) {
      menu.append(Object.assign(button(title, () => (menu.hidePopover(), sync.post(act)), { symbol }), { role: "menuitem" }));
    }
    const opener = button(label, null, { symbol });
    opener.popoverTargetElement = menu;
    opener.append(icon("expand_more"));
    menu.onbeforetoggle = () => {
      const { bottom, right } = opener.getBoundingClientRect();
      Object.assign(menu.style, { top: `${bottom + 4}px`, right: `${Math.max(4, innerWidth - Math.max(right, 340))}px` });
    };
    menu.onkeydown = opener.onkeydown = (event) => {
      const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (by) event.preventDefault(), [...menu.children].at(([...menu.children].indexOf(event.target) + by) % entries.length).focus();
    };
    root.append(opener, menu);
  },
};

// Text counts once it is confirmed, left, or about to be lost. It goes to the act that held when typing began.
export function typed(field, properties) {
  const input = make("input", { ariaLabel: field.data.label, autocomplete: "off", spellcheck: false, ...properties });
  let [act, shown] = [null, ""];
  function commit() {
    const meant = act;
    act = null;
    if (meant) field.post(input.value, meant);
  }
  input.oninput = () => (act ??= field.data.act);
  input.onblur = commit;
  input.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) commit();
    if (key === "Escape") [act, input.value] = [null, shown];
  };
  sync.typing.set(input, commit);
  const show = ({ value }) => {
    shown = value;
    if (act || input.value === value) return;
    // Someone who is about to type over the old value must not find themselves typing after the new one.
    const selected = input.matches(":focus") && input.selectionEnd - input.selectionStart === input.value.length;
    input.value = value;
    if (selected) input.select();
  };
  return [input, show, () => (act = null)];
}

export default component((root, data) => {
  // Until Python has drawn the outcome of this act, its value is older than the user's.
  let awaited = 0;
  const waiting = () => field.data.done < awaited;
  const field = { data, waiting, post: (value, act = field.data.act) => (awaited = sync.post({ value, ...act })) };
  const show = KINDS[data.type](root, field);
  const enable = () => (root.inert = !sync.accepts(field.data.act.work));
  sync.watch(root, enable);
  return (data) => {
    field.data = data;
    enable();
    if (!waiting()) show?.(data);
  };
});

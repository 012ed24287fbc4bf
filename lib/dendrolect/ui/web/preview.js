// The sheet under import, as screens/grid/preview.py sends it. A click on a row or column offers it the other roles.

import { button, component, make } from "./dom.js";
import { sync } from "./sync.js";

// A cell takes the first of these that its row or its column has.
const STRONGEST = ["aside", "names", "glosses", "about", "codes", "words"];
const titled = (axis, { label }) => `${axis === "row" ? "Row" : "Column"} ${label}`;

// Where lines are left out, a null stands between.
const withGaps = (lines) => lines.flatMap((line, at) => (at && line.at > lines[at - 1].at + 1 ? [null] : []).concat({ ...line, index: at }));

export default component((root) => {
  const scroller = make("div", { className: "dl-scroll" });
  const key = make("div", { className: "key" });
  const menu = make("div", { className: "dl-menu", role: "menu", popover: "auto" });
  root.className = "dl-preview";
  root.append(scroller, key, menu);
  let [data, drawn, scrolledTo] = [];

  function offer(element, ...lines) {
    menu.replaceChildren();
    for (const [axis, line] of lines) {
      const roles = Object.keys(data.roles).filter((role) => !(data.isLong && axis === "row") || ["glosses", "words", "aside"].includes(role));
      menu.append(make("b", {}, `${titled(axis, line)} holds`));
      for (const role of roles) {
        const choose = () => (menu.hidePopover(), sync.post({ ...data.act, axis, at: line.at, role }));
        const label = data.isLong && axis === "row" && role === "glosses" ? "Headings" : data.roles[role];
        const entry = button(label, choose, { symbol: role === line.role ? "check" : "", style: `is-${role}` });
        menu.append(Object.assign(entry, { role: "menuitem", ariaLabel: label }));
      }
    }
    menu.showPopover();
    const { left, bottom } = element.getBoundingClientRect();
    const top = Math.max(4, Math.min(bottom + 2, innerHeight - menu.offsetHeight - 4));
    Object.assign(menu.style, { top: `${top}px`, left: `${Math.max(4, Math.min(left, innerWidth - menu.offsetWidth - 4))}px` });
    menu.querySelector("button").focus({ preventScroll: true });
  }

  menu.onkeydown = (event) => {
    const [by, entries] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], [...menu.querySelectorAll("button")]];
    if (by) event.preventDefault(), entries.at((entries.indexOf(event.target) + by) % entries.length).focus();
  };

  function head(axis, line) {
    if (!line) return make("th", {}, "…");
    const title = [data.roles[line.role], line.reason].filter(Boolean).join(": ");
    const opener = make("button", { type: "button", title, ariaLabel: titled(axis, line), ariaHasPopup: "menu", onclick: () => offer(opener, [axis, line]) }, line.label);
    return make("th", { className: `is-${line.marked ? "marked" : line.role}` }, opener);
  }

  function cell(row, column) {
    if (!row || !column) return make("td");
    const role = row.marked || column.marked ? "marked" : STRONGEST.find((role) => role === row.role || role === column.role);
    // A click on a heading means its column, and on a name its row.
    const isLabel = (line) => ["names", "glosses"].includes(line.role);
    const isOdd = (line) => line.marked || (line.role !== "words" && !isLabel(line));
    const meansRow = !data.isLong && !isOdd(column) && (isOdd(row) || isLabel(column));
    const made = make("td", { className: `is-${role}`, dir: "auto" }, data.cells[row.index][column.index]);
    made.onclick = () => offer(made, meansRow ? ["row", row] : ["column", column]);
    return made;
  }

  return (given) => {
    data = given;
    if (drawn === (drawn = JSON.stringify([data.rows, data.columns, data.cells, data.roles]))) return;
    const columns = withGaps(data.columns);
    const top = make("tr", {}, make("th"), ...columns.map((column) => head("column", column)));
    const body = withGaps(data.rows).map((row) => make("tr", {}, head("row", row), ...columns.map((column) => cell(row, column))));
    scroller.replaceChildren(make("table", { ariaLabel: "The sheet" }, make("thead", {}, top), make("tbody", {}, ...body)));
    const used = Object.keys(data.roles).filter((role) => scroller.querySelector(`td.is-${role}`));
    key.replaceChildren(...used.map((role) => make("span", { className: `is-${role}` }, data.roles[role])), "Click a row or column to change its role.");
    const marked = scroller.querySelector("th.is-marked");
    if (marked && scrolledTo !== (scrolledTo = marked.textContent)) {
      const [inner, outer] = [marked.getBoundingClientRect(), scroller.getBoundingClientRect()];
      if (marked.closest("thead")) scroller.scrollLeft += inner.left - outer.left - outer.width / 2;
      else scroller.scrollTop += inner.top - outer.top - outer.height / 2;
    }
  };
});

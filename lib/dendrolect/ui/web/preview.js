// The sheet under import, as screens/grid/preview.py sends it. A click on a row or column offers it the other roles.

import { button, changeDetector, component, make, moveInMenu } from "./dom.js";
import { sync } from "./sync.js";

/**
 * A row or a column of the sheet. One that is `marked` is what a question is about.
 * @typedef {{ at: number, label: string, role: string, reason: string, marked: boolean }} SheetLine
 * @typedef {"row" | "column"} Axis
 * @typedef {{ act: import("./types.js").Act, roles: Record<string, string>, isLong: boolean, rows: SheetLine[],
 *   offered: Record<Axis, string[]>, columns: SheetLine[], cells: string[][] }} Data
 */

// A cell takes the first of these that its row or its column has.
const STRONGEST = ["aside", "names", "glosses", "about", "codes", "words"];

/**
 * @param {Axis} axis
 * @param {SheetLine} line
 */
function titled(axis, { label }) {
  return `${axis === "row" ? "Row" : "Column"} ${label}`;
}

/**
 * The places of the lines, with a null between two where lines are left out.
 * @param {SheetLine[]} lines
 */
function withGaps(lines) {
  return lines.flatMap((line, at) => (at && line.at > lines[at - 1].at + 1 ? [null, at] : [at]));
}

/** @param {SheetLine} line */
function isLabel({ role }) {
  return role === "names" || role === "glosses";
}

/** @param {SheetLine} line */
function isOdd(line) {
  return line.marked || (line.role !== "words" && !isLabel(line));
}

export default component((root, /** @type {Data} */ first) => {
  const scroller = make("div", { className: "dl-scroll" });
  const key = make("div", { className: "key" });
  const menu = make("div", { className: "dl-menu", role: "menu", popover: "auto" });
  menu.onkeydown = (event) => moveInMenu(menu, event);
  root.className = "dl-preview";
  root.append(scroller, key, menu);
  let data = first;
  const [hasChanged, isOtherQuestion] = [changeDetector(), changeDetector()];

  /**
   * @param {HTMLElement} element
   * @param {Axis} axis
   * @param {SheetLine} line
   */
  function offer(element, axis, line) {
    /** @type {Record<string, string>} */
    const labels = data.isLong && axis === "row" ? { ...data.roles, glosses: "Headings" } : data.roles;
    menu.replaceChildren(make("b", {}, `${titled(axis, line)} holds`));
    for (const role of data.offered[axis]) {
      const label = labels[role];
      const choose = () => {
        menu.hidePopover();
        sync.post({ ...data.act, axis, at: line.at, role });
      };
      const entry = button(label, choose, { symbol: role === line.role ? "check" : "", style: `is-${role}` });
      menu.append(Object.assign(entry, { role: "menuitem", ariaLabel: label }));
    }
    menu.showPopover();
    const { left, bottom } = element.getBoundingClientRect();
    menu.style.top = `${Math.max(4, Math.min(bottom + 2, innerHeight - menu.offsetHeight - 4))}px`;
    menu.style.left = `${Math.max(4, Math.min(left, innerWidth - menu.offsetWidth - 4))}px`;
    menu.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {Axis} axis
   * @param {number | null} at
   */
  function head(axis, at) {
    if (at === null) return make("th", {}, "…");
    const line = (axis === "row" ? data.rows : data.columns)[at];
    const title = [data.roles[line.role], line.reason].filter(Boolean).join(": ");
    const opener = make(
      "button",
      { type: "button", title, ariaLabel: titled(axis, line), ariaHasPopup: "menu" },
      line.label,
    );
    opener.onclick = () => offer(opener, axis, line);
    return make("th", { className: `is-${line.marked ? "marked" : line.role}` }, opener);
  }

  /**
   * @param {number | null} down
   * @param {number | null} along
   */
  function cell(down, along) {
    if (down === null || along === null) return make("td");
    const [row, column] = [data.rows[down], data.columns[along]];
    const role =
      row.marked || column.marked ? "marked" : STRONGEST.find((own) => own === row.role || own === column.role);
    // A click on a heading means its column, and on a name its row.
    const meansRow = !data.isLong && !isOdd(column) && (isOdd(row) || isLabel(column));
    const made = make("td", { className: `is-${role}`, dir: "auto" }, data.cells[down][along]);
    made.onclick = () => (meansRow ? offer(made, "row", row) : offer(made, "column", column));
    return made;
  }

  function scrollToQuestion() {
    const marked = scroller.querySelector("th.is-marked");
    if (!marked || !isOtherQuestion(marked.textContent)) return;
    const [inner, outer] = [marked.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (marked.closest("thead")) scroller.scrollLeft += inner.left - outer.left - outer.width / 2;
    else scroller.scrollTop += inner.top - outer.top - outer.height / 2;
  }

  return (given) => {
    data = given;
    if (!hasChanged([data.rows, data.columns, data.cells, data.roles])) return;
    const columns = withGaps(data.columns);
    const top = make("tr", {}, make("th"), ...columns.map((column) => head("column", column)));
    const body = withGaps(data.rows).map((row) =>
      make("tr", {}, head("row", row), ...columns.map((column) => cell(row, column))),
    );
    scroller.replaceChildren(
      make("table", { ariaLabel: "The sheet" }, make("thead", {}, top), make("tbody", {}, ...body)),
    );
    const used = Object.keys(data.roles).filter((role) => scroller.querySelector(`td.is-${role}`));
    key.replaceChildren(
      ...used.map((role) => make("span", { className: `is-${role}` }, data.roles[role])),
      "Click a row or column to change its role.",
    );
    scrollToQuestion();
  };
});

function ({ api }) {
  /* Runs inside the grid's frame, once it is ready. The first row holds the headings and the set-up. */
  const [top, ...rows] = api.getGridOption("rowData");
  const setup = top.note;
  const courier = () => window.parent.dendrolect;
  const post = (letter) => courier().post({ revision: setup.revision, ...letter });
  const tidy = (name) => name.trim().split(/\s+/).join(" ").normalize("NFC");
  const sought = new Set(setup.sought.map((place) => JSON.stringify(place)));
  const leftOut = new Set(setup.leftOut);
  const textOf = (data, at) => (at < 0 ? data.name : data.cells[at]);

  /* The frame is made anew after an undo or a paste, and takes up the view of the one before. */
  const before = courier()?.sheet?.view;
  const view = before?.title === setup.title ? before : { title: setup.title };

  function column(at) {
    const longest = Math.max(...[top, ...rows.slice(0, 40)].map((row) => textOf(row, at).length));
    return {
      colId: String(at),
      headerName: at < 0 ? "" : at < setup.items ? String(at + 1) : "about",
      headerTooltip: "Click to sort the view. The analysis keeps the order of the rows.",
      pinned: at < 0 ? "left" : null,
      width: Math.max(at < 0 ? 110 : 76, Math.min(220, 8.4 * longest + 22)),
      cellDataType: false,
      comparator: (a, b) => a.localeCompare(b, undefined, { numeric: true }),
      valueGetter: ({ data }) => textOf(data, at),
      cellClassRules: {
        name: ({ data }) => at < 0 || data === top,
        about: () => at >= setup.items,
        out: ({ data }) => data.note === true || leftOut.has(top.cells[at]),
        sought: ({ data }) => sought.has(JSON.stringify([data.name, top.cells[at] ?? null])),
      },
    };
  }

  /* One field, the pen, lies over the current cell and keeps the focus. The grid's own editor is made only after
     the first key, and so drops quick letters, dead keys and input methods. Row and column -1 hold the names. */
  const frame = document.querySelector(".ag-root-wrapper");
  const pen = Object.assign(frame.appendChild(document.createElement("input")), { id: "pen", maxLength: 2000, spellcheck: false, autocomplete: "off", hidden: true });
  let cell = null;
  const writing = () => pen.classList.contains("writing");
  const editable = ({ node, at }) => (at < 0 ? node.data !== top : !(setup.locked && at < setup.items));
  const place = ({ node, at }) => ({ variety: node.data === top ? null : node.data.name, heading: top.cells[at] ?? null });

  function follow() {
    if (!cell) return;
    const row = cell.node.rowPinned ? "t-0" : cell.node.rowIndex;
    const box = frame.querySelector(`.ag-row[row-index="${row}"] [col-id="${cell.at}"]`)?.getBoundingClientRect();
    const origin = frame.getBoundingClientRect();
    const covered = box && document.elementsFromPoint(box.left + 5, box.top + 5).find((found) => found.matches(".ag-cell, .ag-header-cell"))?.getBoundingClientRect();
    pen.style.opacity = writing() || !covered || (covered.left === box.left && covered.top === box.top) ? 1 : 0;
    if (!box) return (pen.style.opacity = 0);
    const width = Math.min(box.width, origin.right - box.left - 2);
    Object.assign(pen.style, { left: `${Math.max(0, box.left - origin.left - 1)}px`, top: `${Math.min(box.top - origin.top - 1, origin.height - box.height - 2)}px`, width: `${width}px`, height: `${box.height}px` });
  }

  function write(text) {
    const { node, at } = cell;
    const isName = at < 0 || node.data === top;
    if (isName) text = tidy(text);
    if (!editable(cell) || text === textOf(node.data, at)) return;
    post({ kind: "cell", ...place(cell), text });
    /* Python refuses such a name and says why; later edits must still go by the old one. */
    if (isName && (!text || (at < 0 ? rows.map((row) => row.name) : top.cells).includes(text))) return;
    if (at < 0) node.data.name = text;
    else node.data.cells[at] = text;
    api.refreshCells({ rowNodes: [node], columns: [String(at)], force: true });
  }

  function finish(keep = true) {
    if (writing() && keep) write(pen.value);
    pen.classList.remove("writing");
    pen.value = "";
  }

  function begin() {
    if (!editable(cell) || writing()) return;
    pen.value = textOf(cell.node.data, cell.at);
    pen.classList.add("writing");
  }

  function moveTo(row, at, focus = true) {
    finish();
    [row, at] = [Math.max(-1, Math.min(row, rows.length - 1)), Math.max(-1, Math.min(at, top.cells.length - 1))];
    cell = { node: row < 0 ? api.getPinnedTopRow(0) : api.getDisplayedRowAtIndex(row), at };
    Object.assign(view, { row, at, typing: focus });
    if (row >= 0) api.ensureIndexVisible(row);
    if (at >= 0) api.ensureColumnVisible(String(at));
    Object.assign(pen, { hidden: false, readOnly: !editable(cell), ariaLabel: `${cell.node.data.name}, ${top.cells[at] ?? "name"}: ${textOf(cell.node.data, at)}` });
    if (focus) pen.focus({ preventScroll: true });
    follow();
  }

  const rowOf = ({ node }) => (node.rowPinned ? -1 : node.rowIndex);

  frame.addEventListener("mousedown", (event) => {
    const clicked = event.target.closest(".ag-cell");
    if (!clicked) return;
    event.preventDefault();
    const index = clicked.closest(".ag-row").getAttribute("row-index");
    moveTo(index === "t-0" ? -1 : Number(index), Number(clicked.getAttribute("col-id")));
    if (event.detail > 1) begin();
  });
  pen.oninput = () => pen.classList.add("writing");
  pen.onblur = () => finish();

  pen.onkeydown = (event) => {
    const [row, at, back] = [rowOf(cell), cell.at, event.shiftKey ? -1 : 1];
    const last = top.cells.length - 1;
    const always = {
      ArrowDown: () => moveTo(row + 1, at),
      ArrowUp: () => moveTo(row - 1, at),
      PageDown: () => moveTo(row + 15, at),
      PageUp: () => moveTo(row - 15, at),
      Escape: () => finish(false),
      Enter: () => (writing() ? moveTo(row + back, at) : begin()),
      Tab: () => (at + back > last ? moveTo(row + 1, -1) : at + back < -1 ? moveTo(row - 1, last) : moveTo(row, at + back)),
    };
    const resting = {
      ArrowLeft: () => moveTo(row, at - 1),
      ArrowRight: () => moveTo(row, at + 1),
      Home: () => moveTo(row, -1),
      End: () => moveTo(row, last),
      F2: begin,
      Delete: () => write(""),
      Backspace: () => write(""),
    };
    const commands = { z: () => post({ kind: event.shiftKey ? "redo" : "undo" }), y: () => post({ kind: "redo" }) };
    const command = (event.ctrlKey || event.metaKey) && !event.altKey && commands[event.key.toLowerCase()];
    const action = always[event.key] ?? (!writing() && (resting[event.key] ?? command));
    const leaves = event.key === "Tab" && (back > 0 ? row === rows.length - 1 && at === last : row < 0 && at < 0);
    if (!action || event.isComposing || leaves) return;
    event.preventDefault();
    action();
  };

  pen.onpaste = (event) => {
    const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
    const isBlock = /[\t\n]/.test(text);
    if (!text || (writing() && !isBlock)) return;
    event.preventDefault();
    finish(false);
    if (!isBlock) return write(text);
    const below = [];
    api.forEachNodeAfterFilterAndSort((node) => node.rowIndex >= rowOf(cell) && below.push(node.data.name));
    post({ kind: "paste", ...place(cell), text, below });
  };

  document.addEventListener("copy", (event) => {
    if (!cell || writing()) return;
    event.clipboardData.setData("text/plain", textOf(cell.node.data, cell.at));
    event.preventDefault();
  });

  function insert(letter) {
    if (!cell || !editable(cell)) return false;
    pen.focus({ preventScroll: true });
    begin();
    pen.setRangeText(letter, pen.selectionStart, pen.selectionEnd, "end");
    return true;
  }

  const attach = () => (courier() ? (courier().sheet = { view, insert, finish }) : setTimeout(attach, 50));
  attach();
  addEventListener("pagehide", () => finish());
  window.parent.addEventListener("pointerdown", () => (view.typing = false), { once: true });

  api.updateGridOptions({ rowData: rows, pinnedTopRowData: [top], columnDefs: [-1, ...top.cells.keys()].map(column) });
  if (view.sort) api.applyColumnState({ state: view.sort });
  for (const change of ["bodyScroll", "columnResized", "modelUpdated", "viewportChanged", "virtualColumnsChanged"]) {
    api.addEventListener(change, () => [0, 60].forEach((delay) => setTimeout(follow, delay)));
  }
  api.addEventListener("sortChanged", () => {
    view.sort = api.getColumnState().filter(({ sort }) => sort).map(({ colId, sort }) => ({ colId, sort }));
  });
  setTimeout(() => {
    const [variety, heading] = setup.sought[0] ?? [];
    if (variety !== undefined) {
      api.forEachNode((node) => node.data.name === variety && Object.assign(view, { row: node.rowIndex, at: top.cells.indexOf(heading), typing: true }));
      window.frameElement.scrollIntoView({ block: "nearest" });
    }
    if (view.row !== undefined) moveTo(view.row, view.at, view.typing);
    setTimeout(follow, 100);
    document.body.dataset.revision = setup.revision;
  });
}

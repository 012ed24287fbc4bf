function ({ api }) {
  /* Runs inside the grid's frame, once it is ready. The first row holds the headings and the set-up. */
  const [top, ...rows] = api.getGridOption("rowData");
  const setup = top.note;
  const courier = () => window.parent.dendrolect;
  const post = (letter) => courier().post({ revision: setup.revision, ...letter });
  const tidy = (name) => name.trim().split(/\s+/).join(" ").normalize("NFC");
  const sought = new Set(setup.sought.map((place) => JSON.stringify(place)));
  const leftOut = new Set(setup.leftOut);
  const place = (data, at) => ({ variety: data === top ? null : data.name, heading: at < 0 ? null : top.cells[at] });
  const textOf = (data, at) => (at < 0 ? data.name : data.cells[at]);
  const editable = (data, at) => (at < 0 ? data !== top : !(setup.locked && at < setup.items));

  function write(data, at, value) {
    let text = value ?? "";
    const isName = at < 0 || data === top;
    if (isName) text = tidy(text);
    if (text === textOf(data, at)) return false;
    post({ kind: "cell", ...place(data, at), text });
    /* Python refuses such a name and says why; later edits must still go by the old one. */
    if (isName && (!text || (at < 0 ? rows.map((row) => row.name) : top.cells).includes(text))) return false;
    if (at < 0) data.name = text;
    else data.cells[at] = text;
    return true;
  }

  function column(at) {
    const longest = Math.max(...[top, ...rows.slice(0, 40)].map((row) => textOf(row, at).length));
    return {
      colId: String(at),
      headerName: at < 0 ? "" : at < setup.items ? String(at + 1) : "about",
      headerTooltip: "Click to sort the view. The analysis keeps the order of the rows.",
      pinned: at < 0 ? "left" : null,
      width: Math.max(at < 0 ? 110 : 76, Math.min(220, 8.4 * longest + 22)),
      cellDataType: false,
      editable: ({ data }) => editable(data, at),
      cellEditorParams: { maxLength: 2000 },
      comparator: (a, b) => a.localeCompare(b, undefined, { numeric: true }),
      valueGetter: ({ data }) => textOf(data, at),
      valueSetter: ({ data, newValue }) => write(data, at, newValue),
      cellClassRules: {
        name: ({ data }) => at < 0 || data === top,
        about: () => at >= setup.items,
        out: ({ data }) => data.note === true || leftOut.has(top.cells[at]),
        sought: ({ data }) => sought.has(JSON.stringify([data.name, top.cells[at] ?? null])),
      },
    };
  }

  function focused() {
    const cell = api.getFocusedCell();
    if (!cell) return null;
    const node = cell.rowPinned ? api.getPinnedTopRow(0) : api.getDisplayedRowAtIndex(cell.rowIndex);
    return { ...cell, node, at: Number(cell.column.getColId()) };
  }

  const editor = () => document.querySelector(".ag-cell-inline-editing input");

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
    const cell = focused();
    const isBlock = /[\t\n]/.test(text);
    if (!cell || !text || (editor() && !isBlock)) return;
    event.preventDefault();
    api.stopEditing(true);
    if (!isBlock) return editable(cell.node.data, cell.at) && cell.node.setDataValue(cell.column, text);
    const below = [];
    api.forEachNodeAfterFilterAndSort((node) => node.rowIndex >= cell.rowIndex && below.push(node.data.name));
    post({ kind: "paste", ...place(cell.node.data, cell.at), text, below });
  });

  document.addEventListener("copy", (event) => {
    const cell = focused();
    if (!cell || editor()) return;
    event.clipboardData.setData("text/plain", textOf(cell.node.data, cell.at));
    event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || editor() || !["z", "y"].includes(key)) return;
    event.preventDefault();
    post({ kind: key === "y" || event.shiftKey ? "redo" : "undo" });
  });

  function insert(letter) {
    const cell = focused();
    if (!cell) return false;
    window.focus();
    if (editor()) {
      editor().setRangeText(letter, editor().selectionStart, editor().selectionEnd, "end");
      editor().dispatchEvent(new Event("input", { bubbles: true }));
    } else if (editable(cell.node.data, cell.at)) {
      cell.node.setDataValue(cell.column, textOf(cell.node.data, cell.at) + letter);
      api.startEditingCell({ rowIndex: cell.rowIndex, rowPinned: cell.rowPinned, colKey: cell.column, key: "F2" });
    }
    return true;
  }

  /* The frame is made anew after an undo or a paste, and takes up the view of the one before. */
  const before = courier()?.sheet?.view;
  const view = before?.title === setup.title ? before : { title: setup.title };
  const sheet = { view, insert, finish: () => api.isDestroyed() || api.stopEditing() };
  const attach = () => (courier() ? (courier().sheet = sheet) : setTimeout(attach, 50));
  attach();
  addEventListener("pagehide", sheet.finish);

  api.updateGridOptions({ rowData: rows, pinnedTopRowData: [top], columnDefs: [-1, ...top.cells.keys()].map(column) });
  if (view.sort) api.applyColumnState({ state: view.sort });
  setTimeout(() => {
    const [variety, heading] = setup.sought[0] ?? [];
    if (variety !== undefined) {
      const id = String(top.cells.indexOf(heading));
      api.forEachNode((node) => node.data.name === variety && (view.cell = { rowIndex: node.rowIndex, id }));
      window.frameElement.scrollIntoView({ block: "nearest" });
      view.typing = true;
    }
    if (view.cell && view.cell.rowIndex < rows.length && api.getColumn(view.cell.id)) {
      api.ensureIndexVisible(view.cell.rowIndex, "middle");
      api.ensureColumnVisible(view.cell.id);
      if (view.typing) api.setFocusedCell(view.cell.rowIndex, view.cell.id);
    }
    api.addEventListener("cellFocused", ({ rowIndex, column }) => {
      if (column?.getColId) Object.assign(view, { cell: { rowIndex, id: column.getColId() }, typing: true });
    });
    api.addEventListener("sortChanged", () => {
      view.sort = api.getColumnState().filter(({ sort }) => sort).map(({ colId, sort }) => ({ colId, sort }));
    });
    window.parent.addEventListener("pointerdown", () => (view.typing = false), { once: true });
    document.body.dataset.revision = setup.revision;
  });
}

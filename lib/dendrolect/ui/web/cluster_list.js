// The clusters of the shared cut as a list, in which each is named, selected and acted on.

import { forksOf, SCRAP } from "./cuts.js";
import { button, changeDetector, component, iconButton, make, setChildren, setText, targetOf } from "./dom.js";
import { shared } from "./shared.js";
import { sync } from "./sync.js";
import { TypedText } from "./typed_text.js";
import { historyKey } from "./undoing.js";
import { counted } from "./words.js";

/** @import { Cluster, Span } from "./types.js" */
/**
 * From screens/clusters/explorer.py. A `span` is the key of a run of leaves. The `verdicts` hold for this `cut`.
 * @typedef {{ name: string, members: string[], span: string | null }} Named
 * @typedef {{ of: string, work: string, done: number, cut: string, names: Named[], verdicts: string[],
 *   marks: { span: string, lines: string[] } | null }} Data
 */

const MOST_IN_FULL = 12;
const FIRST_FEW = 3;
const ONLY = "Analyse only this cluster";

/** @param {Span} span */
function keyOf({ start, end }) {
  return `${start} ${end}`;
}

/** @param {number[]} rows */
function names(rows) {
  return rows.flatMap((row, at) => {
    const name = make("span", {}, shared.tree.labels[row]);
    name.dataset.row = String(row);
    return at ? [", ", name] : [name];
  });
}

/**
 * A long list is folded, and filled only once it is opened.
 * @param {number[]} rows
 */
function membersElement(rows) {
  if (rows.length <= MOST_IN_FULL) return make("span", { className: "dl-members" }, ...names(rows));
  const first = make("span", { className: "dl-members" }, ...names(rows.slice(0, FIRST_FEW)));
  const folded = make("details", {}, make("summary", {}, first, ` and ${rows.length - FIRST_FEW} more`));
  folded.addEventListener("toggle", () => folded.append(...names(rows.slice(FIRST_FEW))), { once: true });
  return folded;
}

/** An entry lasts as long as its members stay together, so that a moving cut only adds and removes a few. */
class Entry {
  // The number of the act that last named it.
  awaited = 0;
  chip = make("button", { type: "button", className: "dl-chip" });
  facts = make("div", { className: "dl-small" });
  marks = make("div", { className: "marks" });
  // What has been drawn, so that it is not drawn again.
  looks = "";
  /** @type {HTMLElement} */
  item;
  /** @type {Data | null} */
  data = null;
  marksHaveChanged = changeDetector();

  /**
   * @param {Span} span
   * @param {string} work
   */
  constructor(span, work) {
    const rows = shared.rowsOf(span).sort((a, b) => a - b);
    const members = rows.map((row) => shared.tree.labels[row]);
    this.size = rows.length;
    this.name = new TypedText(
      { placeholder: "Name it", maxLength: 60 },
      () => ({ kind: "cluster name", work, members }),
      (act) => {
        this.awaited = sync.post(act);
      },
    );
    const zoom = () => {
      shared.zoomTo = span;
      shared.tell();
    };
    const only = () => shared.post({ kind: "only", members });
    const canStandAlone = rows.length > 1 && rows.length < shared.tree.labels.length;
    this.actions = [button("Zoom", zoom)];
    const { own, above } = forksOf(shared.tree, span);
    /** @type {(label: string, symbol: string, change: import("./types.js").ByHand) => HTMLElement | false} */
    const byHand = (label, symbol, change) =>
      change[1] > 0 &&
      iconButton(
        label,
        symbol,
        ({ currentTarget }) => {
          const root = this.item.parentElement;
          const hadFocus = currentTarget === document.activeElement;
          shared.changeByHand(change);
          // This entry is gone, so the keys go on in the one that now has its first member.
          const entry = root?.children[shared.cut.of[rows[0]].number - 1];
          const next = entry?.querySelector(`[aria-label=${label}]`) ?? entry?.querySelector(".dl-chip");
          if (hadFocus) /** @type {HTMLElement | null | undefined} */ (next)?.focus({ preventScroll: true });
        },
        "quiet only",
      );
    const head = make(
      "div",
      { className: "head" },
      this.name.input,
      this.facts,
      make(
        "span",
        // A held key would split on and on.
        {
          className: "ways",
          onkeydown: (event) => void (event.repeat && event.key === "Enter" && event.preventDefault()),
        },
        byHand("Split", "call_split", ["split", own]),
        byHand("Join", "call_merge", ["join", above]),
        canStandAlone && iconButton(ONLY, "filter_alt", only, "quiet only"),
      ),
    );
    this.item = make("li", {}, this.chip, make("div", {}, head, membersElement(rows), this.marks));
    this.item.onpointerover = (event) => {
      const { row } = targetOf(event).dataset;
      if (row) shared.point(Number(row));
      else shared.point(-1, rows);
    };
    this.item.onclick = (event) => {
      const target = targetOf(event);
      if (!target.closest(".dl-button, .marks")) shared.select(rows[0], !target.closest("input, details"));
    };
  }

  /**
   * @param {Cluster} cluster
   * @param {Data} data
   * @param {boolean} isPointedAt
   */
  show(cluster, data, isPointedAt) {
    const { code, name } = shared.colourOf(cluster);
    const isSelected = shared.selection === cluster;
    const verdict = data.cut === shared.key && data.verdicts[cluster.number - 1];
    const looks = [cluster.number, code, verdict, isSelected, isPointedAt].join();
    if (this.looks === looks && this.data === data) return;
    Object.assign(this, { looks, data });
    setText(this.chip, String(cluster.number));
    Object.assign(this.chip, { ariaLabel: `Cluster ${cluster.number}`, ariaPressed: String(isSelected), title: name });
    this.chip.style.background = code;
    this.name.input.ariaLabel = `Name of cluster ${cluster.number}`;
    setText(this.facts, [counted(this.size, "variety"), verdict].filter(Boolean).join(" · "));
    this.item.classList.toggle("selected", isSelected);
    this.item.classList.toggle("pointed", isPointedAt);
    if (data.done >= this.awaited) this.name.show(data.names.find(({ span }) => span === keyOf(cluster))?.name ?? "");
    const lines = data.marks?.span === keyOf(cluster) ? data.marks.lines : ["…"];
    if (!this.marksHaveChanged(isSelected && lines)) return;
    this.marks.replaceChildren();
    if (isSelected)
      this.marks.append(...lines.map((line) => make("p", { className: "dl-small" }, line)), ...this.actions);
  }
}

/**
 * Names whose members are not one cluster at this cut.
 * @param {Named[]} lost
 * @param {string} work
 */
function unfitting(lost, work) {
  const rows = lost.map(({ name, members }) => {
    const forget = button("Forget", () => sync.post({ kind: "cluster name", work, members, value: "" }), {
      style: "quiet",
    });
    const some =
      members.slice(0, FIRST_FEW).join(", ") +
      (members.length > FIRST_FEW ? ` and ${members.length - FIRST_FEW} more` : "");
    return make("p", { className: "dl-small" }, make("b", {}, name), `: ${some} `, forget);
  });
  return rows.length ? [make("p", { className: "dl-small" }, "Names that fit no cluster of this cut:"), ...rows] : [];
}

/**
 * A selected fork that is no cluster: what marks it, and the ways to cut there.
 * @param {Span} span
 * @param {Data} data
 */
function forkPanel(span, data) {
  const { own } = forksOf(shared.tree, span);
  const lines = data.marks?.span === keyOf(span) ? data.marks.lines : ["…"];
  return [
    make("b", {}, `A branch of ${counted(span.end - span.start, "variety")}`),
    make("div", {}, membersElement(shared.rowsOf(span).sort((a, b) => a - b))),
    ...lines.map((line) => make("p", { className: "dl-small" }, line)),
    button("Make it one cluster", () => shared.changeByHand(["cluster", own])),
    ...(shared.cut.parted[own] ? [] : [button("Cut here", () => shared.changeByHand(["split", own]))]),
  ];
}

addEventListener("keydown", (event) => {
  const isOnClusters = document.querySelector(".dl-cluster-list") && !targetOf(event).closest("input, textarea");
  if (!isOnClusters || historyKey(event) !== "undo") return;
  // The browser would also undo the last typing, in whichever name that was.
  event.preventDefault();
  shared.undoByHand();
});

export default component((root, /** @type {Data} */ first) => {
  const list = make("ol", {
    className: "dl-clusters",
    role: "list",
    ariaLabel: "Clusters",
    onpointerleave: () => shared.point(-1),
  });
  const others = make("div", { className: "others" });
  root.className = "dl-cluster-list";
  const fork = make("div", { className: "fork marks", role: "region", ariaLabel: "Selected branch" });
  let showsScraps = false;
  const scraps = button(
    "",
    () => {
      showsScraps = !showsScraps;
      draw();
    },
    { style: "quiet link" },
  );
  root.append(fork, list, scraps, others);
  let data = first;
  /** @type {Map<string, Entry>} */
  let entries = new Map();
  /** @type {{ cut?: object, data?: Data }} */
  let listed = {};
  const [isOtherTree, lostHaveChanged, isOtherSelection, isOtherFind, isOtherFork] = Array.from(
    { length: 5 },
    changeDetector,
  );

  function relist() {
    const before = isOtherTree([data.of, data.work]) ? new Map() : entries;
    entries = new Map(
      shared.cut.clusters.map((cluster) => [
        keyOf(cluster),
        before.get(keyOf(cluster)) ?? new Entry(cluster, data.work),
      ]),
    );
    setChildren(
      list,
      [...entries.values()].map(({ item }) => item),
    );
    const lost = data.names.filter(({ span }) => !entries.has(span ?? ""));
    if (lostHaveChanged([lost, data.work])) others.replaceChildren(...unfitting(lost, data.work));
    listed = { cut: shared.cut, data };
  }

  /** @param {number} row */
  function scrollTo(row) {
    const item = row >= 0 && entries.get(keyOf(shared.cut.of[row]))?.item;
    if (item)
      root.scrollTop = Math.min(
        item.offsetTop,
        Math.max(root.scrollTop, item.offsetTop + item.offsetHeight + 120 - root.clientHeight),
      );
  }

  /** One that has a name, or is selected or sought, stays in the list. */
  function foldScraps() {
    const { cut, selection, found } = shared;
    const named = new Set(data.names.map(({ span }) => span));
    const small = cut.clusters.filter(
      (own) => own.colour === SCRAP && !named.has(keyOf(own)) && own !== selection && own !== cut.of[found],
    );
    const folded = new Set(small.length > 1 && !showsScraps ? small.map(keyOf) : []);
    for (const [key, { item }] of entries) if (item.hidden !== folded.has(key)) item.hidden = folded.has(key);
    scraps.hidden = small.length < 2;
    const text = `${showsScraps ? "Fold" : "Show"} ${small.length} clusters of one or two varieties`;
    setText(/** @type {Element} */ (scraps.lastElementChild), text);
  }

  function draw() {
    if (!shared.isCurrent(data)) return;
    const { cut } = shared;
    if (listed.cut !== cut || listed.data !== data) relist();
    const pointed = new Set((shared.group ?? [shared.variety]).map((row) => cut.of[row]));
    for (const cluster of cut.clusters) entries.get(keyOf(cluster))?.show(cluster, data, pointed.has(cluster));
    foldScraps();
    const { selection } = shared;
    const branch = selection && !("number" in selection) ? selection : null;
    if (isOtherFork([branch, branch && shared.key, branch && data.marks])) {
      fork.hidden = !branch;
      fork.replaceChildren(...(branch ? forkPanel(branch, data) : []));
      if (branch) root.scrollTop = 0;
    }
    if (isOtherSelection(shared.selected) && !branch) scrollTo(shared.selected);
    if (isOtherFind(shared.found)) scrollTo(shared.found);
  }

  shared.watch(root, draw);
  return (given) => {
    data = given;
    draw();
  };
});

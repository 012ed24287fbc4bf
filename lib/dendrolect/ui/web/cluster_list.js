// The clusters of the shared cut as a list, in which each is named, selected and acted on.

import { button, component, make } from "./dom.js";
import { typed } from "./field.js";
import { counted, shared } from "./shared.js";
import { sync } from "./sync.js";

const MOST_IN_FULL = 12;
const FIRST_FEW = 3;
const ONLY = "Analyse only this cluster";
const keyOf = ({ start, end }) => `${start} ${end}`;

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// An entry lasts as long as its members stay together, so that a moving cut only adds and removes a few.
class Entry {
  awaited = 0;

  constructor(span, work) {
    const { labels } = shared.tree;
    const rows = (this.rows = shared.rowsOf(span).sort((a, b) => a - b));
    const members = rows.map((row) => labels[row]);
    const names = (some) => some.flatMap((row, at) => [at && ", ", Object.assign(make("span", {}, labels[row]), { row })]);
    const listed = make("span", { className: "dl-members" }, ...names(rows.length > MOST_IN_FULL ? rows.slice(0, FIRST_FEW) : rows));
    const folded = rows.length > MOST_IN_FULL && make("details", {}, make("summary", {}, listed, ` and ${rows.length - FIRST_FEW} more`));
    if (folded) folded.ontoggle = () => folded.children.length === 1 && folded.append(...names(rows.slice(FIRST_FEW)).filter(Boolean));

    this.field = { data: { act: { kind: "cluster name", work, members }, value: "" }, post: (value, act) => (this.awaited = sync.post({ ...act, value })) };
    [this.input, this.showName] = typed(this.field, { placeholder: "Name it", maxLength: 60 });
    this.chip = make("button", { type: "button", className: "dl-chip" });
    this.facts = make("div", { className: "dl-small" });
    this.marks = make("div", { className: "marks" });
    const only = rows.length > 1 && rows.length < labels.length && (() => shared.post({ kind: "only", members }));
    const shortcut = only && Object.assign(button("", only, { symbol: "filter_alt", style: "quiet only" }), { title: ONLY, ariaLabel: ONLY });
    this.actions = [
      button("Zoom", () => ((shared.zoomTo = span), shared.tell())),
      only && button(ONLY, only),
    ];
    this.item = make("li", {}, this.chip, make("div", {}, make("div", { className: "head" }, this.input, this.facts, shortcut), folded || listed, this.marks));
    this.item.onpointerover = ({ target }) => (target.row === undefined ? shared.point(-1, rows) : shared.point(target.row));
    this.item.onclick = ({ target }) => target.closest(".dl-button, .marks") || shared.select(rows[0], !target.closest("input, details"));
  }

  show(cluster, data, pointed) {
    const [{ code, name }, key] = [shared.colourOf(cluster), keyOf(cluster)];
    const selected = shared.cut.of[shared.selected] === cluster;
    const verdict = data.count === shared.count && data.verdicts[cluster.number - 1];
    const looks = [cluster.number, code, verdict, selected, pointed].join();
    if (this.looks === looks && this.data === data) return;
    [this.looks, this.data] = [looks, data];
    setText(this.chip, String(cluster.number));
    Object.assign(this.chip, { ariaLabel: `Cluster ${cluster.number}`, ariaPressed: selected, title: name }).style.background = code;
    this.input.ariaLabel = `Name of cluster ${cluster.number}`;
    setText(this.facts, [counted(this.rows.length, "variety", "varieties"), verdict].filter(Boolean).join(" · "));
    this.item.className = `${selected ? "selected" : ""} ${pointed ? "pointed" : ""}`;
    this.field.data.value = data.names.find(({ span }) => span === key)?.name ?? "";
    if (data.done >= this.awaited) this.showName(this.field.data);
    const lines = selected ? (data.marks?.span === key ? data.marks.lines : ["…"]) : [];
    if (this.lines === (this.lines = lines.join("\n"))) return;
    this.marks.replaceChildren(...lines.map((line) => make("p", { className: "dl-small" }, line)), ...(selected ? this.actions.filter(Boolean) : []));
  }
}

// Names whose members are not one cluster at this cut.
function unfitting(names, work) {
  const row = ({ name, members }) => {
    const forget = button("Forget", () => sync.post({ kind: "cluster name", work, members, value: "" }), { style: "quiet" });
    const some = members.slice(0, FIRST_FEW).join(", ") + (members.length > FIRST_FEW ? ` and ${members.length - FIRST_FEW} more` : "");
    return make("p", { className: "dl-small" }, make("b", {}, name), `: ${some} `, forget);
  };
  return names.length ? [make("p", { className: "dl-small" }, "Names that fit no cluster of this cut:"), ...names.map(row)] : [];
}

export default component((root) => {
  const [list, others] = [make("ol", { className: "dl-clusters", role: "list", ariaLabel: "Clusters" }), make("div", { className: "others" })];
  root.className = "dl-cluster-list";
  root.append(list, others);
  list.onpointerleave = () => shared.point(-1);
  let [data, entries, last] = [null, new Map(), {}];

  function draw() {
    if (!data || !shared.ready || data.of !== shared.tree.of) return;
    const { cut } = shared;
    if (last.of !== data.of || last.work !== data.work) entries = new Map();
    if (last.cut !== cut || last.data !== data) {
      const before = entries;
      entries = new Map(cut.clusters.map((cluster) => [keyOf(cluster), before.get(keyOf(cluster)) ?? new Entry(cluster, data.work)]));
      const items = new Set([...entries.values()].map(({ item }) => item));
      for (const item of [...list.children]) if (!items.has(item)) item.remove();
      let next = list.firstChild;
      for (const item of items) item === next ? (next = next.nextSibling) : list.insertBefore(item, next);
      const lost = data.names.filter(({ span }) => !entries.has(span));
      if (last.lost !== (last.lost = JSON.stringify(lost))) others.replaceChildren(...unfitting(lost, data.work));
    }
    const pointed = new Set((shared.group ?? [shared.variety]).map((row) => cut.of[row]));
    for (const cluster of cut.clusters) entries.get(keyOf(cluster)).show(cluster, data, pointed.has(cluster));
    for (const part of ["selected", "found"]) {
      const { item } = (last[part] !== shared[part] && shared[part] >= 0 && entries.get(keyOf(cut.of[shared[part]]))) || {};
      if (item) root.scrollTop = Math.min(item.offsetTop, Math.max(root.scrollTop, item.offsetTop + item.offsetHeight + 120 - root.clientHeight));
    }
    last = { cut, data, of: data.of, work: data.work, lost: last.lost, selected: shared.selected, found: shared.found };
  }
  shared.watch(root, draw);
  return (given) => ((data = given), draw());
});

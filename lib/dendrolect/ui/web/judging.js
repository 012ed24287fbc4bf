// One item's cognate sets, as screens/items/judging.py sends them. A click or a key moves a form, or accepts the item.

import { button, component, icon, make } from "./dom.js";
import { can, travel } from "./grid_model.js";
import { shared } from "./shared.js";
import { sync } from "./sync.js";

const KEYS = "↑ ↓ choose a form, a letter moves it to that set, + to a new one; click a variety to move its form alone. Enter accepts; ← → go to other items.";
const MOST_NAMED = 8;
const MOST_BUTTONS = 10;
const keyOf = (line) => line.forms[0].join();

export default component((root) => {
  // `awaited` is the last act that changes what is shown. Until Python has drawn it, further keys wait.
  let [data, drawn, chosen, painted, awaited] = [null, "", null, null, 0];
  const [waiting, alone] = [[], new Set()];
  const isCurrent = () => data && data.done >= awaited && shared.ready && data.of === shared.tree.of;
  const post = (act) => ((awaited = sync.post({ work: data.work, item: data.item, ...act })), (root.ariaBusy = awaited ? "true" : null));
  const inTurn = (act) => (isCurrent() ? act() : waiting.push(act));
  const named = ([row, at]) => [shared.tree.labels[row], at];
  const lines = () => [...list.querySelectorAll(".line")];

  function move(line, set) {
    if (set?.lines.some(({ forms }) => forms.includes(line.forms[0]))) return;
    chosen = keyOf(line);
    post({ kind: "judge", forms: line.forms.map(named), to: set ? set.lines.flatMap(({ forms }) => forms.map(named)) : [] });
  }

  function step(by) {
    chooser.selectedIndex = (chooser.selectedIndex + by + data.order.length) % data.order.length;
    chooser.onchange();
  }

  function accept() {
    const [at, { order, isDone }] = [data.order.indexOf(data.item), data];
    const later = [...order.keys()].map((by) => (at + 1 + by) % order.length);
    post({ kind: "accept", value: order[later.find((next) => next !== at && !isDone[next]) ?? (isDone[at] ? later[0] : at)] });
  }

  const chooser = make("select", { ariaLabel: "Item" });
  chooser.onchange = () => post({ kind: "look", name: "item", value: data.order[chooser.selectedIndex] });
  const arrow = (label, symbol, act) => Object.assign(button("", act, { symbol, style: "bare" }), { ariaLabel: label, title: label });
  const turn = (kind) => () => (travel(kind), (awaited = sync.acts.at(-1)?.number ?? awaited));
  const [undo, redo] = ["undo", "redo"].map((kind) => arrow(kind === "undo" ? "Undo" : "Redo", kind, turn(kind)));
  // After a click on an arrow, Enter is for the item that has come.
  const stepping = (by) => (event) => (step(by), event.detail && event.currentTarget.blur());
  const accepter = button("Accept", ({ detail }) => detail > 1 || inTurn(accept), { symbol: "check", style: "primary" });
  const [tally, bar] = [make("span", { className: "dl-small", role: "status" }), make("progress", { ariaLabel: "Items done" })];
  const list = make("div", { className: "sets" });
  const field = make("label", { className: "dl-field" }, chooser);
  root.className = "dl-judging";
  root.append(
    make("div", { className: "tools" }, arrow("Previous item", "chevron_left", stepping(-1)), field, arrow("Next item", "chevron_right", stepping(1)), accepter, undo, redo),
    make("div", { className: "tools" }, bar, tally),
    list,
    make("p", { className: "dl-small" }, KEYS),
  );

  function lineOf(line, own) {
    const varieties = line.forms.map(([row]) => Object.assign(make("span", { className: "variety" }, make("b"), shared.tree.labels[row]), { row }));
    if (varieties.length > 1) varieties.forEach((variety, at) => Object.assign(variety, { title: "Click to move this form alone", onclick: () => (alone.add((chosen = line.forms[at].join())), (drawn = ""), draw()) }));
    const more = varieties.length > MOST_NAMED + 1 && make("button", { type: "button", tabIndex: -1, className: "more" }, `and ${varieties.length - MOST_NAMED} more`);
    if (more) more.onclick = () => (more.replaceWith(...varieties.slice(MOST_NAMED)), paint(true));
    const to = (set, label, ariaLabel) => make("button", { type: "button", tabIndex: -1, ariaLabel, title: ariaLabel, disabled: set === own, onclick: ({ detail }) => detail > 1 || move(line, set) }, label);
    const targets = data.sets.map((set) => to(set, set.letter, `Move to set ${set.letter}`));
    const element = make(
      "div",
      { className: `line is-${line.source}`, role: "listitem", tabIndex: -1, ariaLabel: line.segments.join("") },
      make("span", { className: "form" }, ...line.segments.map((segment) => make("span", { className: segment ? "" : "gap" }, segment.replace(" ", "␣") || "–"))),
      make("span", { className: "varieties" }, line.isLoan && make("i", {}, "loan"), ...(more ? [...varieties.slice(0, MOST_NAMED), more] : varieties)),
      make("span", { className: `moves ${targets.length > MOST_BUTTONS ? "many" : ""}` }, ...targets, to(null, "+", "Move to a new set")),
    );
    element.onfocus = () => choose(element);
    element.onpointerenter = () => shared.point(-1, line.forms.map(([row]) => row));
    return Object.assign(element, { line });
  }

  function choose(element) {
    chosen = element ? keyOf(element.line) : null;
    for (const other of lines()) other.classList.toggle("chosen", other === element);
  }

  function parted(line) {
    const isAlone = (form) => alone.has(form.join());
    const parts = [line.forms.filter((form) => !isAlone(form)), ...line.forms.filter(isAlone).map((form) => [form])];
    return parts.filter((forms) => forms.length).map((forms) => ({ ...line, forms }));
  }

  function setOf(set) {
    const state = set.isJudged ? [icon("check"), "judged"] : [set.lines.every(({ source }) => source === "proposed") ? "proposed" : "partly proposed"];
    const head = make("div", { className: "head" }, make("span", { className: "dl-chip", style: `background: ${set.colour}` }, set.letter), make("span", { className: "dl-small" }, ...state));
    return make("div", { className: `set ${set.isJudged ? "judged" : "proposed"}` }, head, make("div", { role: "list", ariaLabel: `Set ${set.letter}` }, ...set.lines.flatMap(parted).map((line) => lineOf(line, set))));
  }

  // The varieties' tags follow the cut.
  function paint(anew) {
    if (painted === (painted = shared.cut) && !anew) return;
    for (const { row, firstChild } of list.querySelectorAll(".variety")) {
      [firstChild.textContent, firstChild.style.background] = [painted.of[row].number, shared.colourOf(painted.of[row]).code];
    }
  }

  function draw() {
    if (!isCurrent()) return;
    root.ariaBusy = null;
    const [before, count] = [drawn, data.isDone.filter(Boolean).length];
    if (before !== (drawn = JSON.stringify([data.done, data.work, data.of, data.item, data.sets, data.order, data.isDone]))) {
      if (list.item !== (list.item = data.item)) [chosen, list.scrollTop] = [alone.clear(), 0];
      chooser.replaceChildren(...data.order.map((name, at) => make("option", { ariaLabel: name }, `${data.isDone[at] ? "✓ " : ""}${name}`)));
      Object.assign(bar, { max: data.order.length, value: count });
      tally.textContent = `${count} of ${data.order.length} items done${count < data.order.length ? "; the most doubtful come first" : ""}`;
      list.replaceChildren(...data.sets.map(setOf));
      choose(lines().find(({ line }) => line.forms.some((form) => form.join() === chosen)));
      list.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
    }
    chooser.selectedIndex = data.order.indexOf(data.item);
    paint(before !== drawn);
    while (waiting.length && isCurrent()) waiting.shift()();
  }

  function onKey(event) {
    if (!root.isConnected) return removeEventListener("keydown", onKey);
    const { key, target, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
    if (!data || altKey || target.closest?.("input, textarea, select, dialog, [role=slider], [role=listbox]")) return;
    const current = () => list.querySelector(".chosen");
    const down = (by) => () => lines().at((lines().indexOf(current()) + (current() || by > 0 ? by : 0)) % lines().length).focus();
    const byLetter = () => {
      const set = data.sets.find(({ letter }) => letter === key.toLowerCase());
      if (current() && (set || "+=".includes(key))) move(current().line, set);
    };
    // A key that is held counts once, also where a button would repeat it.
    if (repeat && ["Enter", " "].includes(key)) return event.preventDefault();
    // The link that led here keeps the focus, and has no more use for Enter.
    const ownsEnter = target.closest?.("a")?.pathname === location.pathname ? false : target.closest?.("a, button:not(.line *)");
    const acts =
      ctrlKey || metaKey
        ? { z: turn(shiftKey ? "redo" : "undo"), y: turn("redo") }
        : { arrowdown: down(1), arrowup: down(-1), arrowleft: () => step(-1), arrowright: () => step(1), enter: !ownsEnter && accept };
    const act = acts[key.toLowerCase()] || (!ctrlKey && !metaKey && /^[a-z+=]$/i.test(key) && byLetter);
    if (act) event.preventDefault(), (repeat && !isCurrent()) || inTurn(act);
  }

  // A list that was chosen from with the mouse gives the keys back, once it has taken the focus from its options.
  function onPress({ target }) {
    if (!root.isConnected) return removeEventListener("pointerdown", onPress);
    target.closest?.("select")?.addEventListener("change", () => setTimeout(() => document.activeElement.blur()), { once: true });
  }

  addEventListener("keydown", onKey);
  addEventListener("pointerdown", onPress);
  list.onpointerleave = () => shared.point(-1);
  shared.watch(root, draw);
  sync.watch(root, () => ([undo.disabled, redo.disabled] = [!can.undo(), !can.redo()]));
  return (given) => {
    if (given.work !== data?.work || given.done < data.done) awaited = waiting.length = 0;
    data = given;
    draw();
  };
});

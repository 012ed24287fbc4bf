import assert from "node:assert/strict";
import { test } from "node:test";
import { ShownGrid } from "../../lib/dendrolect/ui/web/grid_model.js";
import { fitting, matchingCells } from "../../lib/dendrolect/ui/web/search.js";

const grid = {
  kind: "words",
  varieties: ["Tena", "Cañar"],
  items: ["two", "group"],
  columns: [
    ["iʃki", "canari"],
    ["a", "b"],
  ],
  about: { group: ["East", "South"], 1990: ["x", "y"] },
  left_out_varieties: [],
  left_out_items: [],
};
const shown = (...acts) => new ShownGrid({ key: "k", grid, headings: ["two", "group", "group (about)", "1990"] }, acts);
const row = (own, at) => [-1, ...own.headings.keys()].map((column) => own.text(at, column));

test("columns about the variety go by their headings", () => {
  assert.deepEqual(row(shown(), 0), ["Tena", "iʃki", "a", "East", "x"]);
});

test("a word that is moved twice is shown where it will end", () => {
  const move = (heading, to) => ({ kind: "move word", variety: "Tena", heading, to });
  assert.deepEqual(row(shown(move("two", "group")), 0).slice(1, 3), ["a", "iʃki"]);
  assert.deepEqual(row(shown(move("two", "group"), move("group", "two")), 0).slice(1, 3), ["iʃki", "a"]);
});

test("acts on their way are shown, also under a name that one of them gave, and leave the snapshot alone", () => {
  const own = shown(
    { kind: "cell", variety: "Tena", column: -1, value: "Napo" },
    { kind: "cell", variety: "Napo", heading: "two", value: "iʃkai" },
  );
  assert.deepEqual(
    [own.text(0, -1), own.text(0, 0), grid.varieties[0], grid.columns[0][0]],
    ["Napo", "iʃkai", "Tena", "iʃki"],
  );
});

test("a name that Python will refuse is not taken", () => {
  assert.deepEqual(shown({ kind: "cell", variety: "Tena", column: -1, value: "Cañar" }).varieties, ["Tena", "Cañar"]);
});

test("a cell goes by name, after an undo by place too, and after a paste by place alone", () => {
  const address = (...acts) => JSON.parse(JSON.stringify(shown(...acts).address(1, 0)));
  assert.deepEqual(address({ kind: "count" }), { work: "k", variety: "Cañar", heading: "two" });
  assert.deepEqual(address({ kind: "undo" }), { work: "k", variety: "Cañar", heading: "two", row: 1, column: 0 });
  assert.deepEqual(address({ kind: "paste", reach: [2, 2] }), { work: "k", row: 1, column: 0 });
});

test("new items come before the columns about the variety, and can be typed in at once", () => {
  const own = shown(
    { kind: "add item" },
    { kind: "paste", reach: [3, 4] },
    { kind: "cell", row: 2, column: 3, value: "new" },
  );
  assert.deepEqual(
    [row(own, 0), row(own, 2)],
    [
      ["Tena", "iʃki", "a", "", "", "East", "x"],
      ["", "", "", "", "new", "", ""],
    ],
  );
});

test("a search finds names before words, whatever their accents", () => {
  assert.deepEqual(matchingCells(shown(), " canar"), [
    [1, -1],
    [1, 0],
  ]);
  assert.deepEqual(fitting(["Alto Tena", "Tenango", "tena", "Loja"], "Tena"), ["tena", "Tenango", "Alto Tena"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { clustersAt, countAt, forksOf, nextCount, partedAt, rounded } from "../../lib/dendrolect/ui/web/cuts.js";

// Rows 0 and 3 merge at 1, as do 1 and 4. Row 2 joins the latter at 3, and all meet at 7.
const table = {
  order: [0, 3, 1, 4, 2],
  runs: [
    [0, 2],
    [4, 5],
    [3, 4],
    [1, 2],
  ],
  spans: [
    [0, 5],
    [2, 5],
    [2, 4],
    [0, 2],
  ],
  levels: [1, 1, 3, 7],
  between: [true, true, true, false, true],
};

test("a height makes every merge at or below it", () => {
  assert.deepEqual(
    [0, 0.99, 1, 3, 6.9, 7].map((height) => countAt(table, height)),
    [5, 5, 3, 2, 2, 1],
  );
});

test("a step passes over a count that no height gives, and stops at the ends", () => {
  assert.deepEqual(
    [nextCount(table, 3, 1), nextCount(table, 5, -1), nextCount(table, 5, 1), nextCount(table, 1, -1)],
    [5, 3, 5, 1],
  );
});

test("clusters are numbered by their first row, and the larger part keeps the colour", () => {
  const { clusters, of } = clustersAt(table, partedAt(table, 3));
  assert.deepEqual(clusters, [
    { start: 0, end: 2, colour: 1, number: 1 },
    { start: 2, end: 4, colour: 0, number: 2 },
    { start: 4, end: 5, colour: 2, number: 3 },
  ]);
  assert.deepEqual(
    of.map(({ number }) => number),
    [1, 2, 3, 1, 2],
  );
});

test("matches give the colours and numbers of another tree", () => {
  assert.deepEqual(
    clustersAt(table, partedAt(table, 2), [
      [5, 2],
      [0, 1],
    ]).clusters.map(({ colour, number }) => [colour, number]),
    [
      [5, 2],
      [0, 1],
    ],
  );
});

test("a dragged line takes the roundest height nearby", () => {
  assert.deepEqual(
    [rounded(1693, 10), rounded(1643, 10), rounded(0.312, 0.004), rounded(0, 0.1)],
    [1700, 1650, 0.31, 0],
  );
});

test("a split parts all above its fork, a join all under it, and the later change wins", () => {
  const numbers = (count, ...byHand) =>
    clustersAt(table, partedAt(table, count, byHand)).of.map(({ number }) => number);
  assert.deepEqual(numbers(1, ["split", 5]), [1, 2, 2, 3, 2]);
  assert.deepEqual(numbers(5, ["join", 3]), [1, 2, 2, 3, 2]);
  assert.deepEqual(numbers(1, ["cluster", 4]), [1, 2, 3, 1, 2]);
  assert.deepEqual(numbers(2, ["split", 4], ["join", 3]), [1, 2, 2, 1, 2]);
});

test("a cluster is split at its own fork and joined at the one above", () => {
  assert.deepEqual(
    [
      [2, 4],
      [4, 5],
      [0, 5],
    ].map(([start, end]) => forksOf(table, { start, end })),
    [
      { own: 4, above: 3 },
      { own: 0, above: 3 },
      { own: 2, above: 0 },
    ],
  );
});

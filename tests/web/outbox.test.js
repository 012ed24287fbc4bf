import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../lib/dendrolect/ui/web/outbox.js";

function holding(...kinds) {
  const outbox = new Outbox();
  for (const kind of kinds) outbox.add({ kind });
  return outbox;
}

const due = (outbox, saved = null, again = false) =>
  outbox.due(saved, again)?.map(({ kind, number }) => `${number} ${kind}`);

test("an act is sent once, and then with each later one until it is confirmed", () => {
  const outbox = holding("cell");
  assert.deepEqual([due(outbox), due(outbox)], [["1 cell"], undefined]);
  outbox.add({ kind: "undo" });
  assert.deepEqual(due(outbox), ["1 cell", "2 undo"]);
  outbox.confirm(1);
  assert.equal(due(outbox), undefined);
});

test("a delivery that may be lost is repeated, unless all is confirmed", () => {
  const outbox = holding("cell");
  due(outbox);
  assert.deepEqual(due(outbox, null, true), ["1 cell"]);
  outbox.confirm(1);
  assert.equal(due(outbox, null, true), undefined);
});

test("an opening waits for the acts before it, and goes again once their outcome is stored", () => {
  const outbox = holding("cell", "open", "count");
  assert.deepEqual(due(outbox, "k 0"), ["1 cell"]);
  outbox.confirm(1);
  assert.deepEqual(
    [due(outbox, "k 0"), due(outbox, "k 0"), due(outbox, "k 1")],
    [["2 open", "3 count"], undefined, ["2 open", "3 count"]],
  );
});

test("a new session gets the opening first, and every waiting act under a new number", () => {
  const outbox = holding("cell", "count");
  due(outbox);
  outbox.beginAnew([{ kind: "open" }]);
  assert.deepEqual(due(outbox), ["3 open", "4 cell", "5 count"]);
});

test("a large delivery is followed by one empty one", () => {
  const outbox = new Outbox();
  outbox.add({ kind: "paste", value: "a".repeat(30_000) });
  due(outbox);
  outbox.confirm(1);
  assert.deepEqual([due(outbox), due(outbox)], [[], undefined]);
});

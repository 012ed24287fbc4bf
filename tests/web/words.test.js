import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as words from "../../lib/dendrolect/ui/web/words.js";

const cases = JSON.parse(readFileSync(new URL("words.json", import.meta.url)));

for (const [name, say] of Object.entries(words)) {
  test(`${name} says what Python does`, () => {
    assert.deepEqual(
      cases[name].map(([given]) => [given, say(...given)]),
      cases[name],
    );
  });
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { randomId } from "../../foundry-module/shared/dom.mjs";

test("ids differ, and need nothing that a plain-http page lacks", (context) => {
  context.mock.method(crypto, "randomUUID", () => assert.fail("Only secure pages have randomUUID."));
  const ids = Array.from({ length: 1000 }, randomId);
  assert.equal(new Set(ids).size, ids.length);
  for (const id of ids) assert.match(id, /^[0-9a-z]{3,21}$/);
});

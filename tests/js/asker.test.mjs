import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Asker } from "../../foundry-module/shared/asker.mjs";

test("one quick request goes at a time, and only the latest question is answered and refined", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const [asker, sent, shown, replies] = [new Asker(), [], [], []];
  const request = (name) => (thorough) => {
    sent.push(thorough ? `${name}, thoroughly` : name);
    return new Promise((resolve) => replies.push(() => resolve(sent.at(-1))));
  };
  const then = async (step) => {
    step();
    await settle();
    mock.timers.tick(1000);
    await settle();
  };
  for (const name of ["a", "b", "c"]) {
    await then(() => asker.ask({ request: request(name), show: (reply) => shown.push(reply), fail: assert.fail }));
  }
  assert.deepEqual(sent, ["a"]);
  for (let each = 0; each < 3; each++) await then(replies[each]);
  assert.deepEqual([sent, shown], [["a", "c", "c, thoroughly"], ["c", "c, thoroughly"]]);
});

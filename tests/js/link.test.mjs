import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Link, Unreachable } from "../../foundry-module/shared/link.mjs";

const settled = () => new Promise(setImmediate);

/** A link whose sockets the test answers for. */
async function linked(context, hello = {}) {
  const sockets = [];
  const updates = [];
  Object.assign(globalThis, { document: new EventTarget(), addEventListener() {}, reportError: assert.fail });
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }

    send(text) {
      this.sent.push(JSON.parse(text));
    }

    close() {}
  };
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const link = new Link({ address: "http://x", table: "t", hello, onUpdate: ({ seq }) => updates.push(seq) });
  const hear = (message) => sockets.at(-1).onmessage({ data: JSON.stringify(message) });
  const greet = async () => {
    sockets.at(-1).onopen();
    hear({ type: "update", seq: 1 });
    await settled();
  };
  const reconnect = async () => {
    sockets.at(-1).onclose({ code: 1006 });
    await settled();
    context.mock.timers.tick(3000);
    await greet();
    return sockets.at(-1).sent.map(({ type }) => type);
  };
  await greet();
  return { link, sockets, updates, hear, reconnect };
}

test("after a reconnect a command goes again with its id, and an operation does not", async (context) => {
  const { link, sockets, hear, reconnect } = await linked(context);
  const command = link.command({ action: "run" });
  const call = assert.rejects(link.call("seats"), (error) => error instanceof Unreachable && /took effect/.test(error));
  assert.deepEqual(await reconnect(), ["hello", "command"]);
  assert.deepEqual(sockets[1].sent[1], sockets[0].sent[1]);
  hear({ type: "ack", id: sockets[0].sent[1].id, seq: 2 });
  assert.equal((await command).seq, 2);
  await call;
});

test("a command that breaks the link each time is given up", async (context) => {
  const { link, reconnect } = await linked(context);
  const command = assert.rejects(link.command({ action: "run" }), Unreachable);
  const sent = [await reconnect(), await reconnect(), await reconnect()];
  assert.deepEqual(sent, [["hello", "command"], ["hello", "command"], ["hello"]]);
  await command;
});

test("an older service, which refuses a language, is greeted again without one", async (context) => {
  const { link, sockets, hear, reconnect } = await linked(context, { key: "k", language: "de" });
  sockets[0].onclose({ code: 1006 });
  await settled();
  context.mock.timers.tick(3000);
  sockets[1].onopen();
  hear({ type: "error", error: { code: "invalid", message: "No.", field: { path: ["language"], problem: "is odd" } } });
  await reconnect();
  assert.deepEqual(sockets.map(({ sent }) => sent[0].language), ["de", "de", undefined]);
  assert.equal(link.state, "up");
});

test("a page asks for compression, and an acknowledgement never overtakes its update", async (context) => {
  const { link, sockets, updates, hear } = await linked(context);
  assert.equal(sockets[0].sent[0].compress, true);
  const command = link.command({ id: "go", action: "run" });
  sockets[0].onmessage({ data: new Blob([deflateSync(JSON.stringify({ type: "update", seq: 2 }))]) });
  hear({ type: "ack", id: "go", seq: 2 });
  await command;
  assert.deepEqual(updates, [1, 2]);
});

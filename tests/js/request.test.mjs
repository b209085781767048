import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal, request, Unreachable } from "../../foundry-module/shared/link.mjs";

const ask = () => request("POST", "/api/v1/tables", "the-key", { name: "Friday" });

test("a request carries its key in a header, and returns the reply", async (context) => {
  const { mock } = context.mock.method(globalThis, "fetch", async () => Response.json({ id: "t1" }));
  assert.deepEqual(await ask(), { id: "t1" });
  const [url, { headers, body }] = mock.calls[0].arguments;
  assert.deepEqual([url, headers.Authorization, body], ["/api/v1/tables", "Bearer the-key", '{"name":"Friday"}']);
});

test("the service's refusal keeps its words", async (context) => {
  const refusal = { error: { code: "invalid", message: "Give it a name." } };
  context.mock.method(globalThis, "fetch", async () => Response.json(refusal, { status: 400 }));
  await assert.rejects(ask, (error) => error instanceof Refusal && error.message === "Give it a name.");
});

test("no answer, or a proxy's error page, means that the service is unreachable", async (context) => {
  const { mock } = context.mock.method(globalThis, "fetch", () => Promise.reject(new TypeError("fetch failed")));
  await assert.rejects(ask, Unreachable);
  mock.mockImplementation(async () => new Response("<h1>Bad Gateway</h1>", { status: 502 }));
  await assert.rejects(ask, Unreachable);
});

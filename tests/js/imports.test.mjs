import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

// Not the imports in JSDoc, which name types and load nothing.
const IMPORT = /^(?:import|(?:import|export) [^;"]+ from) "(.+)";/gm;

/** Follows a file's imports, and fails with the way round if one leads back. The `cleared` files are known not to. */
function follow(file, cleared, trail = []) {
  assert.ok(!trail.includes(file), ["These imports come back on themselves:", ...trail, file].join("\n"));
  if (cleared.has(file)) return;
  for (const [, path] of readFileSync(new URL(file), "utf8").matchAll(IMPORT)) {
    // A page's way into the module is an address of the service's, and the module never imports a page.
    if (!path.includes("/foundry/")) follow(new URL(path, file).href, cleared, [...trail, file]);
  }
  cleared.add(file);
}

for (const folder of ["foundry-module", "server/pursuit/web/pages"]) {
  test(`no imports run in a circle in ${folder}`, () => {
    const root = new URL(`../../${folder}/`, import.meta.url);
    const scripts = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".mjs"));
    assert.ok(scripts.length > 0);
    const cleared = new Set();
    for (const name of scripts) follow(new URL(name, root).href, cleared);
  });
}

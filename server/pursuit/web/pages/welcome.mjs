const address = new URL(".", location.href).href.replace(/\/$/, "");
const blanks = { address, manifest: `${address}/foundry/module.json`, code: location.hash.slice(1) };

for (const [id, text] of Object.entries(blanks)) {
  if (text) document.getElementById(id)?.replaceChildren(text);
}

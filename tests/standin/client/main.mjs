// Loads the module from its manifest, then starts the game in Foundry's order.
import { view } from "./canvas.mjs";
import { adopt, changeHandlers } from "./changes.mjs";
import { arrangeSidebar, showMessage } from "./chat.mjs";
import { connect } from "./connection.mjs";
import { dice, throwNewRolls } from "./dice3d.mjs";
import { element } from "./dom.mjs";
import { renderEntryPoints } from "./entry-points.mjs";
import { installGlobals } from "./globals.mjs";
import { callHook } from "./hooks.mjs";
import { renderHotbar } from "./hotbar.mjs";
import { addStrings, lang } from "./i18n.mjs";
import { listenForKeys } from "./keyboard.mjs";
import { registerSystemSettings, renderSettings } from "./settings.mjs";
import { state, store } from "./state.mjs";
import { violation } from "./strict.mjs";

const fetchJSON = async (url) => (await fetch(url)).json();

/**
 * @param {string} url
 * @param {string | null} layer
 * @returns {Promise<unknown>}
 */
function loadStyle(url, layer) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(violation(`cannot load ${url}`));
    const rule = `@import "${url}"${layer ? ` layer(${layer})` : ""};`;
    document.head.append(element("style", { onload, onerror }, rule));
  });
}

/** @param {object} manifest */
async function loadModule({ id, styles = [], languages = [], esmodules = [] }) {
  const folder = `/modules/${id}/`;
  await Promise.all(styles.map(({ src, layer = "modules" }) => loadStyle(folder + src, layer)));
  // English stays wherever the tab's language has no word.
  for (const wanted of new Set(["en", lang])) {
    for (const file of languages) if (file.lang === wanted) addStrings(await fetchJSON(folder + file.path));
  }
  for (const path of esmodules) await import(folder + path);
}

/** @param {{userId: string, active: string[], documents: Record<string, object[]>}} world */
function enter({ userId, active, documents }) {
  Object.assign(state, { userId, activeUserIds: new Set(active) });
  for (const [kind, sources] of Object.entries(documents)) for (const source of sources) adopt(kind, source);
  for (const phase of ["init", "setup"]) {
    state.phase = phase;
    callHook(phase);
  }
  // The log and the canvas are both drawn before `ready`.
  state.phase = "interface";
  renderSettings();
  renderHotbar();
  renderEntryPoints();
  listenForKeys();
  store.ChatMessage.forEach(showMessage);
  store.ChatMessage.forEach((message) => throwNewRolls(message, true));
  view([...store.Scene.values()][0]);
  state.phase = "ready";
  callHook("ready");
}

/** @returns {Promise<void>} */
async function start() {
  document.documentElement.lang = lang;
  const boot = await fetchJSON("/boot");
  Object.assign(state, { generation: boot.generation, moduleId: boot.manifest.id });
  installGlobals(boot, (text) => {
    controls.clipboard = text;
  });
  registerSystemSettings(boot);
  arrangeSidebar({ expanded: boot.sidebarExpanded });
  await loadModule(boot.manifest);
  enter(await new Promise((world) => connect({ world, ...changeHandlers })));
}

// For the Python side of the stand-in.
const controls = { started: start(), clipboard: null, dice, arrangeSidebar, view: (id) => view(store.Scene.get(id)) };
globalThis.standIn = controls;

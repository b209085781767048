import { request } from "./connection.mjs";
import { element } from "./dom.mjs";
import { label } from "./i18n.mjs";
import { currentUser, from, SOURCE, state, store } from "./state.mjs";
import { only, strict, violation } from "./strict.mjs";

const registered = new Map();
const menus = [];

/**
 * @param {string} id
 * @returns {object}
 */
function configOf(id) {
  if (!registered.has(id)) throw violation(`unregistered setting ${id}`);
  return registered.get(id);
}

/**
 * @param {string} id
 * @returns {unknown}
 */
function read(id) {
  const config = configOf(id);
  const json = config.scope === "world" ? store.Setting.get(id)?.[SOURCE].value : localStorage.getItem(id);
  const value = json ? JSON.parse(json) : config.default;
  return [String, Number, Boolean].includes(config.type) ? config.type(value) : value;
}

/** @param {string} id */
export function settingChanged(id) {
  registered.get(id)?.onChange?.(read(id));
}

/** @param {{system: string, systemSettings: Record<string, unknown>}} boot */
export function registerSystemSettings({ system, systemSettings }) {
  for (const [name, value] of Object.entries(systemSettings)) {
    registered.set(`${system}.${name}`, { scope: "world", default: value });
  }
}

export const settings = strict("game.settings", {
  settings: strict("game.settings.settings", { has: (id) => registered.has(id) }),

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {object} config
   */
  register(namespace, key, config) {
    only(`setting ${key}`, config, ["name", "hint", "scope", "config", "type", "choices", "default", "onChange"]);
    if (namespace !== state.moduleId) throw violation(`unknown setting namespace ${namespace}`);
    if (![undefined, "client", "world"].includes(config.scope)) throw violation(`unknown scope ${config.scope}`);
    registered.set(`${namespace}.${key}`, config);
  },

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {object} menu
   */
  registerMenu(namespace, key, menu) {
    only(`menu ${key}`, menu, ["name", "label", "hint", "icon", "type", "restricted"]);
    if (namespace !== state.moduleId) throw violation(`unknown setting namespace ${namespace}`);
    menus.push(menu);
  },

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {object} [options]
   * @returns {unknown}
   */
  get(namespace, key, options) {
    only("game.settings.get options", options, []);
    return read(`${namespace}.${key}`);
  },

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {unknown} value
   * @param {object} [options]
   * @returns {Promise<unknown>}
   */
  async set(namespace, key, value, options) {
    only("game.settings.set options", options, []);
    const id = `${namespace}.${key}`;
    const json = JSON.stringify(value);
    if (configOf(id).scope === "world") {
      from("ready", `writing the world setting ${id}`);
      await request("configure", { kind: "Setting", target: id, value: json });
    } else if (localStorage.getItem(id) !== json) {
      localStorage.setItem(id, json);
      settingChanged(id);
    }
    return value;
  },
});

/** Show the menus, and look up all the text that Foundry's settings window would. */
export function renderSettings() {
  for (const { name = "", hint = "", choices = {} } of [...registered.values(), ...menus]) {
    [name, hint, ...Object.values(choices)].forEach(label);
  }
  const buttons = menus
    .filter((menu) => !menu.restricted || currentUser().isGM)
    .map((menu) => element("button", { onclick: () => new menu.type().render({ force: true }) }, label(menu.label)));
  document.getElementById("settings").replaceChildren(...buttons);
}

// The documents that are not part of a scene.
import { ApplicationV2 } from "./application.mjs";
import { request } from "./connection.mjs";
import { create, Document, expose, KIND, update } from "./document.mjs";
import { element } from "./dom.mjs";
import { enriched, rollInline } from "./enrich.mjs";
import { Roll, serializeRoll } from "./roll.mjs";
import { SOURCE, state, store } from "./state.mjs";
import { only, violation } from "./strict.mjs";

const ASSISTANT = 3;
const HOTBAR_SLOTS = Array.from({ length: 50 }, (_, index) => index + 1);
const AsyncFunction = (async () => {}).constructor;

/** @returns {User | null} A full GM before an assistant, and the same one in every tab. */
export function activeGM() {
  const candidates = [...store.User.values()].filter((user) => user.active && user.isGM);
  return candidates.sort((a, b) => b[SOURCE].role - a[SOURCE].role || (a.id < b.id ? -1 : 1))[0] ?? null;
}

export class User extends Document {
  static [KIND] = "User";

  get isGM() {
    return this[SOURCE].role >= ASSISTANT;
  }
  get isActiveGM() {
    return this === activeGM();
  }
  get active() {
    return state.activeUserIds.has(this.id);
  }
  get character() {
    return store.Actor.get(this[SOURCE].character) ?? null;
  }

  get targets() {
    if (this.id !== state.userId) throw violation("unknown property: another user's targets");
    return state.targets;
  }

  /**
   * @param {Macro} macro
   * @param {number} [slot]
   * @param {object} [options]
   * @returns {Promise<User | undefined>}
   */
  async assignHotbarMacro(macro, slot, options) {
    only("assignHotbarMacro options", options, []);
    if (!(macro instanceof Macro)) throw violation("assignHotbarMacro needs a Macro");
    const chosen = slot ?? HOTBAR_SLOTS.find((number) => !(number in this.hotbar));
    // Not a violation: a full bar is the user's doing, and a module may catch this.
    if (chosen === undefined) throw new Error("The hotbar is full");
    if (!HOTBAR_SLOTS.includes(Number(chosen))) throw violation(`unknown hotbar slot ${slot}`);
    return update(this, { hotbar: { [chosen]: macro.id } });
  }
}
expose(User, ["name", "hotbar"]);

/**
 * @param {object} data
 * @returns {object}
 */
function withStoredRolls(data) {
  return data.rolls ? { ...data, rolls: data.rolls.map(serializeRoll) } : data;
}

export class ChatMessage extends Document {
  static [KIND] = "ChatMessage";

  /**
   * @param {object} data
   * @param {{keepId?: boolean}} [options]
   * @returns {Promise<ChatMessage>}
   */
  static async create(data, options) {
    return create("ChatMessage", { ...withStoredRolls(data), content: rollInline(data.content ?? "") }, options);
  }

  get author() {
    return store.User.get(this[SOURCE].author) ?? null;
  }
  get rolls() {
    return this[SOURCE].rolls.map((json) => Roll.fromData(JSON.parse(json)));
  }

  /**
   * @param {object} data
   * @param {object} [options]
   * @returns {Promise<ChatMessage | undefined>}
   */
  async update(data, options) {
    only("ChatMessage.update options", options, []);
    return update(this, withStoredRolls(data));
  }

  /**
   * @param {object} [options]
   * @returns {Promise<ChatMessage>}
   */
  async delete(options) {
    only("ChatMessage.delete options", options, []);
    await request("delete", { kind: "ChatMessage", target: this.id });
    return this;
  }
}
expose(ChatMessage, ["content"]);

export class Macro extends Document {
  static [KIND] = "Macro";
  static create = (data, options) => create("Macro", data, options);

  get isAuthor() {
    return this[SOURCE].author === state.userId;
  }
  get canExecute() {
    return this.testUserPermission(store.User.get(state.userId), "LIMITED");
  }

  /**
   * @param {object} [scope]
   * @returns {Promise<unknown>}
   */
  async execute(scope) {
    only("Macro.execute scope", scope, []);
    if (!this.canExecute) throw violation(`no permission to execute the macro ${this.name}`);
    return new AsyncFunction(this[SOURCE].command).call(this);
  }
}
expose(Macro, ["name"]);

class JournalSheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["journal-entry"], position: { width: 640 } };
  #entry;

  /** @param {JournalEntry} entry */
  constructor(entry) {
    super({ id: `journal-${entry.id}` });
    this.#entry = entry;
  }

  get title() {
    return this.#entry.name;
  }

  async _renderHTML() {
    return this.#entry[SOURCE].pages.flatMap((page) => [
      element("h1", {}, page.name),
      enriched("journal-page-content", page.text.content),
    ]);
  }

  /**
   * @param {HTMLElement[]} pages
   * @param {HTMLElement} content
   */
  _replaceHTML(pages, content) {
    content.replaceChildren(...pages);
  }
}

export class JournalEntry extends Document {
  static [KIND] = "JournalEntry";
  static create = (data, options) => create("JournalEntry", data, options);
  #sheet;

  get sheet() {
    return (this.#sheet ??= new JournalSheet(this));
  }

  /** @returns {object} With the defaults that Foundry's schema gives a page. */
  toObject() {
    const { pages, ...entry } = structuredClone(this[SOURCE]);
    return { ...entry, pages: pages.map((page) => ({ type: "text", sort: 0, text: {}, ...page })) };
  }
}
expose(JournalEntry, ["name"]);

/** @import {Update} from "../shared/types.mjs" */
import { ID } from "./module.mjs";
import { randomId } from "../shared/dom.mjs";
import { Link, Unreachable } from "../shared/link.mjs";

/** @typedef {{address: string, table: string, name: string, key: string}} Pairing */

/**
 * A client setting belongs to the browser and the origin, so one store serves all the worlds of a Foundry server.
 * @returns {{version: 1, worlds: Record<string, Pairing | undefined>}}
 */
function savedPairings() {
  const saved = JSON.parse(game.settings.get(ID, "pairings") || '{"version": 1, "worlds": {}}');
  // Release 0.1.0 kept one pairing for all worlds. Nothing lists them, so each takes it over as it is opened.
  const shared = game.settings.get(ID, "pairing");
  if (shared) saved.worlds[game.world.id] ??= JSON.parse(shared);
  return saved;
}

/** The referee's link to the Pursuit service. Players' tabs never open one. */
class Service {
  /** @type {Update | undefined} */
  latest;
  /** @type {string | undefined} */
  version;
  /** @type {((update: Update) => void)[]} */
  onUpdate = [];
  /** @type {(() => void)[]} */
  onState = [];
  /** @type {Link | undefined} */
  #link;
  #tab = randomId();

  /** @returns {Pairing | undefined} This world's. */
  get pairing() {
    return game.user.isGM ? savedPairings().worlds[game.world.id] : undefined;
  }

  /** @returns {import("../shared/link.mjs").LinkState | "unpaired"} */
  get state() {
    return this.#link?.state ?? "unpaired";
  }

  /**
   * The service sends the public view to one tab only: the one that should write to Foundry.
   * @returns {boolean}
   */
  get leading() {
    return this.state === "up" && Boolean(this.latest?.public);
  }

  /** @returns {boolean} */
  get dice3d() {
    return Boolean(game.modules.get("dice-so-nice")?.active);
  }

  /** @returns {Link} */
  get link() {
    if (!this.#link) throw new Unreachable();
    return this.#link;
  }

  /**
   * Stores this world's pairing, and connects with it.
   * @param {Pairing} pairing
   */
  async pair(pairing) {
    const saved = savedPairings();
    saved.worlds[game.world.id] = pairing;
    await game.settings.set(ID, "pairings", JSON.stringify(saved));
    await this.connect();
  }

  /** @returns {Promise<void>} Settles once the first attempt has succeeded or failed. */
  async connect() {
    const { pairing } = this;
    if (!pairing) return;
    this.#link?.close();
    this.latest = undefined;
    await new Promise((settled) => {
      this.#link = new Link({
        address: pairing.address,
        table: pairing.table,
        hello: { key: pairing.key, foundry_tab: this.#tab, dice_3d: this.dice3d, language: game.i18n.lang },
        onUpdate: (update) => {
          // Not part of the hello, which an older service would refuse before it could say that it is older.
          if (update.welcome) this.#link?.tell({ type: "world", title: game.world.title });
          this.latest = update;
          this.version = update.welcome?.version ?? this.version;
          for (const listener of this.onUpdate) listener(update);
        },
        onState: (state) => {
          settled(state);
          for (const listener of this.onState) listener();
        },
      });
    });
  }
}

export const service = new Service();

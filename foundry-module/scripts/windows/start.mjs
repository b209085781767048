/** @import {Draft} from "../shared/types.mjs" */
import { selection } from "../cast.mjs";
import { attempt, explain, say, warn } from "../module.mjs";
import { service } from "../service.mjs";
import { drawForm } from "../shared/form.mjs";
import { SetupEditor } from "../shared/setup.mjs";
import { openDesk } from "./desk.mjs";
import { openPairing } from "./pair.mjs";
import { pressAsReferee } from "./tools.mjs";
import { Window } from "./window.mjs";

class StartWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = { id: "pursuit-start", window: { title: "PURSUIT.Start.Title" }, position: { width: 680 } };

  /** @type {Draft} */
  draft = { setup: {}, notes: [], rulesets: [], presets: [] };

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    const editor = new SetupEditor(this.draft, pressAsReferee, say);
    return drawForm(say("Start.Go"), () => this.#start(), explain, editor.element);
  }

  async #start() {
    await service.link.command({ action: "start", setup: this.draft.setup });
    await this.close();
    await openDesk();
  }
}

/** @type {StartWindow | undefined} */
let startWindow;

/**
 * What the macro does. Whatever stands in the way, it says so.
 * @returns {Promise<unknown>}
 */
export async function start() {
  if (!game.user.isGM) return warn(say("Start.RefereeOnly"));
  if (service.state === "unpaired" || service.state === "refused") return openPairing(start);
  if (service.state !== "up" || service.latest?.view.cards.at(-1)?.live) return openDesk();
  return attempt(async () => {
    startWindow ??= new StartWindow();
    startWindow.draft = await service.link.call("draft", selection());
    await startWindow.open();
  });
}

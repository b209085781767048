/** @import {Draft, Json} from "../shared/types.mjs" */
import { attempt, explain, ID, say, warn } from "../module.mjs";
import { offerRollTables, sendRollTable } from "../rolltables.mjs";
import { selection } from "../selection.mjs";
import { service } from "../service.mjs";
import { drawButtons } from "../shared/buttons.mjs";
import { el } from "../shared/dom.mjs";
import { drawField, drawForm } from "../shared/form.mjs";
import { SetupEditor } from "../shared/setup.mjs";
import { checkConnection, openDesk } from "./desk.mjs";
import { openPairing } from "./pair.mjs";
import { pressAsReferee } from "./tools.mjs";
import { Window } from "./window.mjs";

const HEADINGS = ["away", "right", "left", "down", "up"];

class StartWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = { id: "pursuit-start", window: { title: "PURSUIT.Start.Title" }, position: { width: 680 } };

  /** @type {Draft} */
  draft = { setup: {}, notes: [], rulesets: [], presets: [], parties: [], buttons: [] };

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    const { setup, buttons } = this.draft;
    const editor = new SetupEditor(this.draft, {
      say,
      press: async (pressed) => (await attempt(() => sendRollTable(setup))) && pressAsReferee(pressed),
      forecast: () => sendRollTable(setup).then(() => service.link.call("forecast", { setup })),
    });
    const course = { heading: canvas.scene?.getFlag(ID, "heading") ?? HEADINGS[0] };
    const choices = HEADINGS.map((value) => ({ value, label: say(`Heading.${value}`) }));
    const heading = drawField({ path: ["heading"], kind: "choice", label: say("Heading.Label"), choices }, course);
    const moves = Boolean(canvas.scene) && game.settings.get(ID, "moveTokens");
    return el(
      "div",
      { class: "pursuit-stack" },
      drawButtons(buttons, async (pressed) => (await pressAsReferee(pressed)) && attempt(openDraft)),
      drawForm(say("Start.Go"), () => this.#start(course.heading), explain, editor.element, moves && heading),
    );
  }

  /** @param {string} heading */
  async #start(heading) {
    const { setup, actors = {} } = this.draft;
    if ((canvas.scene?.getFlag(ID, "heading") ?? HEADINGS[0]) !== heading) {
      await canvas.scene?.setFlag(ID, "heading", heading);
    }
    await sendRollTable(setup);
    await service.link.command({ action: "start", setup });
    await this.close();
    await openDesk();
    /** @type {Json[]} */
    const cast = [...setup.runners, ...setup.pursuers].filter(({ id }) => actors[id]);
    const typed = cast.map((participant) => ({ actor: actors[participant.id], participant }));
    await service.link.call("actors-save", { actors: typed });
  }
}

/** @type {StartWindow | undefined} */
let startWindow;

async function openDraft() {
  startWindow ??= new StartWindow();
  startWindow.draft = offerRollTables(await service.link.call("draft", await selection()));
  await startWindow.open();
}

/**
 * What the macro does. Whatever stands in the way, it says so.
 * @returns {Promise<unknown>}
 */
export async function start() {
  if (!game.user.isGM) return warn(say("Start.RefereeOnly"));
  if (service.state === "unpaired" || service.state === "refused") return openPairing(start);
  if (service.state !== "up") return openDesk().then(checkConnection);
  return service.latest?.view.cards.at(-1)?.live ? openDesk() : attempt(openDraft);
}

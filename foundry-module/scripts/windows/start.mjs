/** @import {Draft, Json} from "../../shared/types.mjs" */
import { isDefeated } from "../combat.mjs";
import { attempt, explain, foundryKey, ID, inform, warn } from "../module.mjs";
import { offeredChases } from "../offered-chases.mjs";
import { offerRollTables, sendRollTable } from "../rolltables.mjs";
import { fighters, selection } from "../selection.mjs";
import { service } from "../service.mjs";
import { drawButtons } from "../../shared/buttons.mjs";
import { acceptDrops, drawChooser, drawPasteButton } from "../../shared/chase-files.mjs";
import { button, el } from "../../shared/dom.mjs";
import { tr, trLater } from "../../shared/language.mjs";
import { equal } from "../../shared/setup-model.mjs";
import { StartForm } from "../../shared/start/start-form.mjs";
import { hasFog } from "../tokens.mjs";
import { headingField } from "./heading.mjs";
import { openPairing } from "./pair.mjs";
import { drawPrinted } from "./printed.mjs";
import { checkConnection, openRefereeWindow } from "./referee.mjs";
import { closeTool, pressAsReferee, showTool } from "./tools.mjs";
import { Window } from "./window.mjs";

const IN_EDITOR = trLater(
  "It is open in the editor, in another tab of your browser. Look it over, and click Play in Foundry there. It is " +
    "then chosen here.",
);
const LAST_HINT = trLater("Apply it to the sheets, undo, rest or read its recap.");
const PREPARE_HINT = trLater(
  "Opens the editor in your browser. What you save there is offered here, under Your chases.",
);

class StartWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-start",
    window: { title: foundryKey(trLater("Start Pursuit")) },
    position: { width: 760 },
  };

  /** It is set before the window opens. */
  draft = /** @type {Draft} */ ({});
  /** @type {Json} The tokens and the offered chases from which the draft was made. */
  request = {};
  /** @type {StartForm | undefined} */
  #form;
  /** @type {string | undefined} The printed chase that is being looked over in the console's editor. */
  #printed;

  /** @type {import("../../shared/chase-files.mjs").Host} */
  #files = {
    call: (operation, body) => service.link.call(operation, body),
    attempt,
    explain,
    ask: showTool,
    answered: closeTool,
    added: async ({ name, message }) => {
      inform(message);
      await this.refreshPresets();
      this.#form?.numbers.usePreset(name);
    },
    edit: (id) => {
      this.#printed = id;
      const open = () => openEditor(`&printed=${id}`);
      open();
      // The browser may have blocked the tab, as it does after a drop.
      const again = button({}, open, tr("Open the editor"));
      return showTool(tr("Paste a chase"), el("p", {}, tr(IN_EDITOR)), again);
    },
  };

  /** Takes in what was done in the console's editor. */
  async catchUp() {
    const { name } = this.#printed ? await service.link.call("printed-chosen", { id: this.#printed }) : { name: null };
    await this.refreshPresets();
    if (!name) return;
    this.#printed = undefined;
    await closeTool();
    this.#form?.numbers.usePreset(name);
  }

  async #paste() {
    const form = drawPrinted(this.#files);
    await showTool(tr("Paste a chase"), form);
    form.querySelector("textarea")?.focus();
  }

  /** Offers whatever has been saved since the dialog opened, and keeps what has been typed. */
  async refreshPresets() {
    const { presets, revisions, gallery } = await service.link.call("draft", this.request);
    if (equal(presets, this.draft.presets)) return;
    Object.assign(this.draft, { presets, revisions, gallery });
    this.#form?.numbers.redraw();
  }

  /**
   * @override
   * @param {object} _
   * @param {{isFirstRender?: boolean}} options
   */
  async _onRender(_, { isFirstRender }) {
    if (isFirstRender) acceptDrops(this.element, this.#files);
  }

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    const { setup, buttons } = this.draft;
    const { scene } = canvas;
    const heading = scene && game.settings.get(ID, "moveTokens") && !hasFog(scene) ? headingField(scene) : undefined;
    const showLastChase = () => this.close().then(openRefereeWindow);
    const last = button({ title: tr(LAST_HINT) }, showLastChase, tr("The last chase"));
    this.#form = new StartForm(this.draft, {
      explain,
      address: service.pairing?.address ?? "",
      press: async (pressed) => (await attempt(() => sendRollTable(setup))) && pressAsReferee(pressed),
      forecast: (body) => sendRollTable(body.setup).then(() => service.link.call("forecast", body)),
      tune: (body) => sendRollTable(body.setup).then(() => service.link.call("tune", body)),
      start: async (tuned) => {
        await heading?.save();
        await this.#start(tuned);
      },
      chooser: drawChooser(this.#files),
      tools: [
        drawPasteButton(() => this.#paste()),
        button({ title: tr(PREPARE_HINT) }, () => openEditor(), tr("Prepare a chase")),
        ...(service.latest?.view.cards.length ? [last] : []),
      ],
      extras: [heading?.element],
      care: drawButtons(buttons, async (pressed) => (await pressAsReferee(pressed)) && attempt(openDraft)),
    });
    return this.#form.element;
  }

  /**
   * Starts the chase, swaps this window for the referee's, and has the service remember what was typed.
   * @param {Json} setup
   */
  async #start(setup) {
    const { actors = {} } = this.draft;
    await sendRollTable(setup);
    await service.link.command({ action: "start", setup });
    await this.close();
    await openRefereeWindow();
    /** @type {Json[]} */
    const cast = [...setup.runners, ...setup.pursuers].filter(({ id }) => actors[id]);
    const typed = cast.map((participant) => ({ actor: actors[participant.id], participant }));
    await service.link.call("actors-save", { actors: typed });
  }
}

/**
 * Opens the console's editor. The key goes in the fragment, which no server sees, and is never put in this page.
 * @param {string} [query]
 */
function openEditor(query = "") {
  const { address, table = "", key } = service.pairing ?? {};
  const url = `${address}/console/${encodeURIComponent(table)}?prepare${query}#${key}`;
  window.open(url, "_blank", "noopener,noreferrer");
  window.addEventListener("focus", catchUp);
}

/** The referee may be back from the editor. */
function catchUp() {
  if (startWindow?.rendered && service.state === "up") attempt(() => startWindow?.catchUp());
}

/** @type {StartWindow | undefined} */
let startWindow;

/**
 * Opens the dialog afresh, on the service's guess from the selected tokens or else from a fight.
 * @param {import("../../shared/types.mjs").Figure[]} [fight]
 */
export async function openDraft(fight) {
  startWindow ??= new StartWindow();
  const [selected, { offered, notes }] = await Promise.all([fight ? fighters(fight) : selection(), offeredChases()]);
  startWindow.request = { ...selected, offered };
  const defeated = fight?.filter(isDefeated).map(({ id }) => id);
  const draft = await service.link.call(fight ? "again" : "draft", { ...startWindow.request, defeated });
  startWindow.draft = offerRollTables(draft);
  startWindow.draft.notes.push(...notes);
  await startWindow.open();
}

/**
 * Opens the start dialog, or the referee's window during a chase. If the link is not up, opens what can mend it.
 * @returns {Promise<unknown>}
 */
export async function start() {
  if (!game.user.isGM) return warn(tr("Only the referee can start a chase."));
  if (service.state === "unpaired" || service.state === "refused") return openPairing(start);
  if (service.state !== "up") return openRefereeWindow().then(checkConnection);
  return service.latest?.view.cards.at(-1)?.live ? openRefereeWindow() : attempt(openDraft);
}

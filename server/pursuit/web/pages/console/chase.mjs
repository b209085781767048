// The Chase tab: the cards, the desk and, between chases, the form that starts one.
/** @import {Draft} from "../../foundry/scripts/shared/types.mjs" */
import { drawButtons } from "../../foundry/scripts/shared/buttons.mjs";
import { drawCard } from "../../foundry/scripts/shared/card.mjs";
import { drawDesk } from "../../foundry/scripts/shared/desk.mjs";
import { el } from "../../foundry/scripts/shared/dom.mjs";
import { drawForm } from "../../foundry/scripts/shared/form.mjs";
import { SetupEditor } from "../../foundry/scripts/shared/setup.mjs";
import { attempt, explain, redraw } from "../page.mjs";
import { desk, drawSection, link, press, say } from "./desk.mjs";

const cards = el("section", { class: "panel cards", tabindex: -1, "aria-label": "The chase" });
const tools = el("div", { tabindex: -1 });
const starter = el("div", { class: "pursuit-stack" });
const start = drawSection("Start a chase", starter);
const sections = [el("div", { class: "pursuit-stack" }, cards, start), drawSection("Your desk", tools)];

/** @type {{draft: Draft, editor: SetupEditor} | undefined} What is being filled in, kept for an undo or a rematch. */
let form;
/** @type {number | undefined} The `seq` for which the form's notes were fetched. */
let drafted;

/** @returns {Promise<HTMLElement[]>} */
export async function chaseTab() {
  if (!start.hidden) await refreshForm();
  return sections;
}

export function showChase() {
  if (!desk.latest) return;
  const { seq, view } = desk.latest;
  const [card, before] = view.cards.toReversed();
  // The referee's own buttons are on the desk.
  const viewer = { referee: false, plays: () => true, foldedAs: () => undefined, press, ownFirst: true };
  cards.hidden = !card;
  redraw(cards, card && drawCard(card, viewer), before && card.live && drawCard(before));
  if (view.desk) {
    // The note under Undo can name a secret halt.
    const buttons = view.desk.buttons.map((each) => (each.command?.action === "undo" ? { ...each, note: "" } : each));
    redraw(tools, drawDesk(desk.discreet ? { ...view.desk, buttons, secrets: [] } : view.desk, press, say));
  }
  start.hidden = Boolean(card?.live);
  if (!start.hidden && drafted !== seq && !desk.latest.welcome) attempt(refreshForm);
  drafted = seq;
}

/** Brings the notes, presets and hazard tables up to date, and keeps whatever has been typed. */
async function refreshForm() {
  /** @type {Draft} */
  const fresh = await link.call("draft");
  if (form) {
    Object.assign(form.draft, fresh, { setup: form.draft.setup, sources: form.draft.sources });
    form.editor.redraw();
    return;
  }
  const editor = new SetupEditor(fresh, { press, say, forecast: (setup) => link.call("forecast", { setup }) });
  form = { draft: fresh, editor };
  const begin = async () => {
    await link.command({ action: "start", setup: fresh.setup });
    cards.focus();
  };
  starter.replaceChildren(drawForm(say("Start.Go"), begin, explain, editor.element), drawImport(fresh, editor) ?? "");
}

/**
 * @param {Draft} draft
 * @param {SetupEditor} editor
 * @returns {HTMLElement | undefined}
 */
function drawImport(draft, editor) {
  return drawButtons(draft.buttons, ({ operation = "", body }) =>
    attempt(async () => {
      const { participant, side, sources, notes } = await link.call(operation, body);
      /** @type {{id: string}[]} */
      const others = draft.setup[side];
      draft.setup[side] = [...others.filter(({ id }) => id !== participant.id), participant];
      Object.assign(draft, { notes, sources: { ...draft.sources, [participant.id]: sources } });
      editor.redraw();
    }),
  );
}

// The Chase tab between chases: the form that starts one, and the ways to add a chase to its gallery.
/** @import {Draft} from "../../foundry/shared/types.mjs" */
import { drawButtons, unfolded } from "../../foundry/shared/buttons.mjs";
import { acceptDrops, drawChooser, drawPaste, drawPasteButton } from "../../foundry/shared/chase-files.mjs";
import { button, el } from "../../foundry/shared/dom.mjs";
import { showFault } from "../../foundry/shared/faults.mjs";
import { tr } from "../../foundry/shared/language.mjs";
import { formOf, sidesOf } from "../../foundry/shared/setup-model.mjs";
import { StartForm } from "../../foundry/shared/start/start-form.mjs";
import { address, attempt, explain, notify, redraw } from "../page.mjs";
import { whenWorded, worded } from "../words.mjs";
import { closeDialog, desk, link, openDialog, press, refreshTab } from "./desk.mjs";

const veil = worded(el("p", { class: "pursuit-note veil" }), () =>
  tr("While Hide secrets is on, no route or ambush is shown here."),
);
const rests = el("div", { class: "rests", tabindex: -1 });
const last = worded(button({}, () => starter.onLastChase()), () => tr("The last chase"));

export const starter = {
  element: worded(el("section", { class: "starter" }), () => tr("Start a chase"), "ariaLabel"),
  /** @type {StartForm | undefined} */
  form: undefined,
  /** Hears that a chase has been started from the form. */
  onStart() {},
  onLastChase() {},
  /** Hears that a chase has been added, and is now chosen in the form. */
  onAdded() {},
};

/** @type {string | undefined} The chase from whose fight the form is filled. */
let fought;
/** @type {Draft | undefined} The form's own, once something has been typed in it. */
let typed;

// A ready-made chase's places are in the old language too, so the next form starts afresh but for a typed party.
whenWorded(() => (starter.form = undefined));

/** @type {import("../../foundry/shared/chase-files.mjs").Host} */
const files = {
  call: (operation, body) => link.call(operation, body),
  attempt,
  explain,
  edit: (id) => desk.openPrinted(id),
  ask: openDialog,
  answered: closeDialog,
  async added({ name, message }) {
    await refreshForm();
    starter.form?.numbers.usePreset(name);
    starter.onAdded();
    notify(message);
    refreshTab();
  },
};
acceptDrops(document.documentElement, files);

/** @returns {HTMLElement} A button that adds a chase file, for any tab. */
export const drawChaseChooser = () => drawChooser(files);

/** @returns {HTMLElement} A button that asks for a printed chase, for any tab. */
export function drawChasePaster() {
  const open = () => {
    const form = drawPaste(files);
    openDialog(tr("Paste a chase"), form);
    form.querySelector("textarea")?.focus();
  };
  return drawPasteButton(open);
}

desk.onUpdate.push(({ view }) => {
  last.hidden = !view.cards.length;
  const resting = view.desk?.buttons.filter(({ command }) => ["rest", "sleep"].includes(command?.action)) ?? [];
  redraw(rests, drawButtons(unfolded(resting), press));
});

/**
 * Fills the form as usual, or else from the fight that ended a chase.
 * @param {string | undefined} chase
 */
export async function fillForm(chase) {
  fought = chase;
  await refreshForm();
}

/** Draws the form, or brings it up to date. */
export async function refreshForm() {
  const { chase, desk: shown } = desk.latest?.view ?? {};
  if (chase?.id !== fought || !shown?.buttons.some(({ operation }) => operation === "again")) fought = undefined;
  /** @type {Draft} */
  const draft = await link.call(fought ? "again" : "draft").catch((error) => {
    fought = undefined;
    throw error;
  });
  if (starter.form) {
    starter.form.numbers.refresh(draft);
    return;
  }
  if (typed && typed.follows === draft.follows) {
    const [from, to] = [typed, draft].map((each) => sidesOf(formOf(each)).party);
    Object.assign(draft, { setup: { ...draft.setup, [to]: typed.setup[from] }, sources: typed.sources });
    typed = draft;
  }
  starter.form = new StartForm(draft, {
    press,
    explain,
    address,
    forecast: (body) => link.call("forecast", body),
    tune: (body) => link.call("tune", body),
    start: (setup) => link.command({ action: "start", setup }).then(starter.onStart),
    chooser: drawChaseChooser(),
    tools: [drawChasePaster(), last],
    extras: [drawImport(draft), veil],
    care: rests,
  });
  starter.form.numbers.element.addEventListener("input", () => (typed = draft));
  starter.element.replaceChildren(starter.form.element);
}

/**
 * Draws the button that adds someone to the form from a file.
 * @param {Draft} draft
 * @returns {HTMLElement | undefined}
 */
function drawImport(draft) {
  return drawButtons(draft.buttons, ({ operation = "", body, form }) =>
    attempt(async () => {
      /** @type {{id: string}[]} */
      const cast = [...draft.setup.runners, ...draft.setup.pursuers];
      const taken = cast.map(({ id }) => id);
      const read = await link.call(operation, { ...body, taken }).catch((error) => showFault(form, error));
      const { participant, side, sources, notes } = read;
      draft.setup[side] = [...draft.setup[side], participant];
      Object.assign(draft, { notes, sources: { ...draft.sources, [participant.id]: sources } });
      starter.form?.numbers.redraw();
    }),
  );
}

/** @import {Catalogue, Checked, SavedEntry} from "../../../foundry/shared/replies.mjs" */
/** @import {Removal} from "./route-edits.mjs" */
/** @import {Json} from "../../../foundry/shared/types.mjs" */
/** @import {Draft} from "./drafts.mjs" */
import { button, el } from "../../../foundry/shared/dom.mjs";
import { clearFault, markFault } from "../../../foundry/shared/faults.mjs";
import { tr, trAs, trLater } from "../../../foundry/shared/language.mjs";
import { Refusal } from "../../../foundry/shared/link.mjs";
import { presetOf } from "./preset-model.mjs";
import { restore } from "./route-edits.mjs";
import { equal } from "../../../foundry/shared/setup-model.mjs";
import { attempt, explain } from "../../page.mjs";
import { closeDialog, link, openDialog } from "../desk.mjs";
import { keepDraft } from "./drafts.mjs";
import { drawGlyph, drawTools, nameOf } from "./fields.mjs";
import { Forms } from "./forms.mjs";
import { downloadEntry, playChase, playInFoundry } from "./handover.mjs";
import { MapPanel } from "./map.mjs";
import { Odds } from "./odds.mjs";
import { drawReading } from "./printed.mjs";

const TYPING_PAUSE_MS = 250;
const MAX_REMOVED = 20;
const NO_ROOM = trLater("This browser has no room for the draft. Save it before you leave.");

/** The page that edits one draft: its forms, its map and odds, and the bar that saves it. */
export class Editor {
  #status = el("p", { class: "prepare-status", role: "status" });
  #undo = el("p", { class: "prepare-line", role: "status" });
  #problem = el("p", { class: "prepare-line prepare-problem", role: "status" });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #goToProblem = () => {};
  #forms;
  #map;
  #odds;

  /**
   * @param {Draft} draft
   * @param {Catalogue} catalogue
   * @param {() => unknown} leave
   * @param {string | null} awaited The id of the printed chase that this is, if Foundry is waiting for it.
   */
  constructor(draft, catalogue, leave, awaited) {
    const isChase = draft.kind === "presets";
    this.#forms = new Forms(draft, catalogue, { changed: (gone) => this.#changed(gone), drawn: () => this.#ask(0) });
    this.#map = new MapPanel(this.#forms);
    // Foundry's own dialog has the odds for the real party, whose sheets are there.
    this.#odds = isChase && !awaited ? new Odds(this.#forms) : undefined;
    const saving = (/** @type {(name: string) => unknown} */ then) => () => attempt(() => this.#save(then));
    const play = saving((name) => (awaited ? playInFoundry(awaited, name) : playChase(name, this.#odds?.chosen)));
    const tools = drawTools(
      button({}, leave, tr("Back")),
      this.#status,
      draft.kind !== "decks" && button({}, saving((name) => downloadEntry(draft.kind, name)), tr("Download")),
      button({ class: isChase ? undefined : "primary" }, saving(() => {}), trAs("button", "Save")),
      isChase && button({ class: "primary" }, play, awaited ? tr("Play in Foundry") : tr("Play this chase")),
    );
    const reading = draft.printed && drawReading(draft.printed);
    const side = isChase && el("div", { class: "prepare-side" }, reading, this.#map.element, this.#odds?.element);
    const bar = el("div", { class: "prepare-bar" }, this.#problem, this.#undo, tools);
    this.element = el("div", { class: "prepare-editor" }, this.#forms.element, side, bar);
    this.follow(draft);
  }

  /** @returns {Draft} */
  get draft() {
    return this.#forms.draft;
  }

  /** @param {Draft} draft As another tab has left it. */
  follow(draft) {
    this.#forms.draft = draft;
    this.#forms.redraw();
    this.#showState();
  }

  /** @param {Catalogue} catalogue A newer one. The boxes are drawn again only if they would differ. */
  refresh(catalogue) {
    const differ = !equal(catalogue.rulesets, this.#forms.catalogue.rulesets);
    this.#forms.catalogue = catalogue;
    this.#odds?.refresh();
    if (differ) this.#forms.redraw();
    this.#showState();
    this.#ask(0);
  }

  /** @returns {Json} What would be saved. */
  get #entry() {
    const { kind, work } = this.draft;
    return kind === "presets" ? presetOf(/** @type {any} */ (work), this.#forms.catalogue.rulesets) : work;
  }

  /** @param {Removal} [removal] */
  #changed(removal) {
    const { draft } = this;
    if (removal) draft.removed = [...draft.removed, removal].slice(-MAX_REMOVED);
    draft.unsaved = true;
    this.#showState(keepDraft(draft) ? undefined : tr(NO_ROOM));
    this.#ask(TYPING_PAUSE_MS);
  }

  /** @param {string} [status] */
  #showState(status) {
    const { unsaved, revision, removed } = this.draft;
    say(this.#status, status ?? (unsaved ? tr("Draft, not saved") : revision ? tr("Saved.") : tr("Not saved yet")));
    const last = removed.at(-1);
    const dismiss = drawGlyph("×", tr("Leave it deleted"), () => this.#dismiss());
    say(this.#undo, last ? describe(last) : "", button({}, () => this.#putBack(), tr("Undo")), dismiss);
    this.#odds?.update(this.#entry);
  }

  #dismiss() {
    this.draft.removed = [];
    keepDraft(this.draft);
    this.#showState();
    this.#undo.nextElementSibling?.querySelector("button")?.focus();
  }

  #putBack() {
    const removal = this.draft.removed.pop();
    if (!removal) return;
    restore(this.draft.work, removal);
    this.#changed();
    const place = ["places", "finales"].includes(removal.list) ? removal.item.id : removal.place;
    if (place) this.#forms.show(place);
    else this.#forms.redraw(removal.list === "foes" ? "[name=foe]" : `li:nth-child(${removal.index + 1}) input`);
  }

  /**
   * Asks for the draft's faults, stakes and map, and drops the answers if it has changed since.
   * @param {number} pause
   */
  #ask(pause) {
    clearTimeout(this.#timer);
    const timer = setTimeout(async () => {
      const [entry, { isRoute, placeForms, openPlace, work }] = [this.#entry, this.#forms];
      const [checked, map] = await Promise.all([
        link.call("prepare-check", { kind: this.draft.kind, entry, ways: openPlace?.ways }).catch(explain),
        isRoute && placeForms.forks && work.places.length
          ? link.call("map", { setup: entry }).catch(explain)
          : undefined,
      ]);
      // While the link is down the page says so, and the last answers stand.
      if (timer !== this.#timer || typeof checked === "string") return;
      this.#forms.showChecked(checked);
      this.#showProblem(checked);
      if (typeof map !== "string") this.#map.show(map);
    }, pause);
    this.#timer = timer;
  }

  /**
   * Says what is wrong beside its box, and in the bar with a button that goes there.
   * @param {Pick<Checked, "problem" | "field">} fault
   */
  #showProblem({ problem, field }) {
    const forms = this.#forms;
    clearFault(forms.element);
    const path = field?.path ?? [];
    const at = path.findIndex((key) => key === "places" || key === "finales");
    const place = at >= 0 && !path.includes("deck") && forms.work[path[at]][path[at + 1]];
    const marked = field && markFault(forms.element, field, problem);
    let told = marked?.message ?? problem;
    const { faulty, unfinished } = forms.placeForms.words;
    if (place && path.length === at + 2) told = faulty.replace("{problem}", () => field?.problem ?? "");
    else if (place && place !== forms.openPlace) told = unfinished;
    this.#goToProblem = () => {
      if (place && place !== forms.openPlace) forms.show(place.id);
      this.#showProblem({ problem, field });
      /** @type {HTMLElement | null} */ (forms.element.querySelector("[aria-invalid]"))?.focus();
    };
    const goer = Boolean(marked || place) && button({}, () => this.#goToProblem(), tr("Show me"));
    say(this.#problem, place ? tr("{place}: {problem}", { place: nameOf(place), problem: told }) : told, goer);
  }

  /**
   * Saves the draft, and asks first if that would overwrite something else.
   * @param {(name: string) => unknown} then Given the name that it was saved under.
   * @param {string} [ifTaken]
   */
  async #save(then, ifTaken) {
    const entry = structuredClone(this.#entry);
    const body = { kind: this.draft.kind, entry, revision: this.draft.revision, if_taken: ifTaken };
    /** @type {SavedEntry | undefined} */
    const saved = await link.call("prepare-save", body).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.#showProblem({ problem: error.message, field: error.field ?? null });
      this.#goToProblem();
      this.#showState(tr("Not saved. Mend this first."));
    });
    if (!saved) return;
    const { revision, message } = saved;
    if (!revision) {
      const again = (/** @type {string} */ how) => () => {
        closeDialog();
        return attempt(() => this.#save(then, how));
      };
      const both = button({ class: "primary" }, again("keep_both"), tr("Keep both"));
      const replace = button({}, again("replace"), tr("Replace it"));
      openDialog(tr("Not saved yet"), el("p", {}, message), drawTools(both, replace));
      return;
    }
    const { draft } = this;
    Object.assign(draft, { revision, unsaved: !equal(entry, this.#entry) });
    if (draft.work.name === entry.name && entry.name !== revision.name) {
      draft.work.name = revision.name;
      this.#forms.redraw();
    }
    keepDraft(draft);
    this.#showState(draft.unsaved ? undefined : message);
    await then(revision.name);
  }
}

/**
 * Sets a line that screen readers announce, unless it already says that.
 * @param {HTMLElement} line
 * @param {string} text
 * @param {...(HTMLElement | false)} tools
 */
function say(line, text, ...tools) {
  if ((line.firstChild?.textContent ?? "") === text) return;
  line.replaceChildren(...(text ? [el("span", {}, text), ...tools.filter((tool) => tool !== false)] : []));
}

/**
 * @param {Removal} removal
 * @returns {string}
 */
function describe({ item, mended = [], ambushes = [] }) {
  const [name, others] = [nameOf(item), ambushes.map((each) => nameOf(each.item)).join(", ")];
  const deleted = others ? tr("Deleted {name}, with {others}.", { name, others }) : tr("Deleted {name}.", { name });
  return mended.length ? `${deleted} ${tr("The ways to it now go past it.")}` : deleted;
}

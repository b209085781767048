// The console's link to its table, and what pressing any of the referee's buttons does.
/** @import {Recap, Update} from "../../foundry/shared/types.mjs" */
import { download, drawPanel, drawRecap, perform } from "../../foundry/shared/desk.mjs";
import { button, el } from "../../foundry/shared/dom.mjs";
import { showIdeas } from "../../foundry/shared/ideas.mjs";
import { tr } from "../../foundry/shared/language.mjs";
import { address, attempt, join, notify, part, table } from "../page.mjs";
import { worded } from "../words.mjs";
import { keyring } from "./keyring.mjs";

const key = keyring.open(table);
const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));

export const desk = {
  /** @type {Update | undefined} */
  latest: undefined,
  /** @type {((update: Update) => void)[]} */
  onUpdate: [],
  /** @type {(() => void)[]} After an operation that may have changed what a tab lists. */
  onChange: [],
  /** @type {(id: string) => Promise<void>} */
  openTab: async () => {},
  /** @type {(id: string) => Promise<void>} Opens the editor on a printed chase that the service has read. */
  openPrinted: async () => {},
  /** The secrets are hidden, for sharing the screen. */
  discreet: localStorage.getItem("pursuit.discreet") === "true",
};

/** Draws the open tab again, after a change to what it lists. */
export function refreshTab() {
  for (const listener of desk.onChange) listener();
}

keyring.forget(table);
const refused = () => tr("This link no longer works. Open Pursuit again, or pair at {address}", { address });
export const link = join({ key, language: navigator.language }, refused, (update) => {
  if (update.welcome) keyring.keep(table, key);
  desk.latest = update;
  showIdeas(update.events);
  for (const listener of desk.onUpdate) listener(update);
});

// Or the address in that advice would lead back here.
addEventListener("pagehide", () => link.state === "refused" && keyring.forget(table));

export const closeDialog = () => dialog.close();
worded(part("dialog header button"), () => tr("Close")).addEventListener("click", closeDialog);
// What it held may be a key or a secret.
dialog.addEventListener("close", () => dialog.open || part("#tool").replaceChildren());

/**
 * Opens the dialog, or replaces what it holds.
 * @param {string} title
 * @param {...(HTMLElement | false)} parts
 */
export function openDialog(title, ...parts) {
  part("#tool-title").textContent = title;
  part("#tool").replaceChildren(el("div", { class: "pursuit-stack" }, ...parts));
  if (dialog.open) part("dialog header button").focus();
  else dialog.showModal();
}

/**
 * Opens the dialog on a question, with a button that does the work.
 * @param {string} question
 * @param {string} warning What it will mean.
 * @param {string} yes
 * @param {() => unknown} work
 * @param {...HTMLElement} others
 */
export function askFirst(question, warning, yes, work, ...others) {
  openDialog(question, el("p", {}, warning), button({ class: "primary" }, () => attempt(work), yes), ...others);
}

/**
 * Sends one of the referee's buttons, and shows the result in the dialog or as a notice.
 * @param {Parameters<import("../../foundry/shared/buttons.mjs").Press>[0]} pressed
 * @returns {Promise<boolean>} Whether it worked. If not, the user has been told why.
 */
export function press(pressed) {
  const body = pressed.operation === "panel" ? { ...pressed.body, secrets: !desk.discreet } : pressed.body;
  const from = part("#tool").firstChild;
  // A panel describes the moment at which it was opened, so it closes once it has been used.
  const done = () => part("#tool").firstChild === from && closeDialog();
  return attempt(async () => {
    await perform(
      link,
      { ...pressed, body },
      {
        panel: (panel) => openDialog(panel.title, drawPanel(panel, press)),
        recap: (recap) => showRecap(recap, Boolean(body?.secrets)),
        notice(text) {
          done();
          notify(text);
          refreshTab();
        },
      },
    );
    done();
  });
}

/**
 * @param {Recap} recap
 * @param {boolean} revealed
 */
function showRecap(recap, revealed) {
  const reveal = () => press({ label: "", operation: "recap", body: { chase: recap.chase, secrets: true } });
  const buttons = [
    button({}, () => download(recap.file), tr("Download as Markdown")),
    !revealed && !desk.discreet && button({}, reveal, tr("Reveal the secret rolls")),
  ];
  openDialog(recap.title, el("div", { class: "pursuit-buttons" }, ...buttons), drawRecap(recap));
}

/**
 * @param {string} title
 * @param {...import("../../foundry/shared/dom.mjs").Child} children
 * @returns {HTMLElement}
 */
export function drawSection(title, ...children) {
  return el("section", { class: "panel" }, el("h2", {}, title), ...children);
}

/**
 * Draws one of the service's panels as a section of a tab.
 * @param {string} name
 * @returns {Promise<HTMLElement>}
 */
export async function fetchSection(name) {
  const panel = await link.call("panel", { name });
  return drawSection(panel.title, drawPanel(panel, press));
}

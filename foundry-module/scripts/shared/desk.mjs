// The referee's desk, its tools and its recaps, for Foundry's windows and the console alike.

/** @import {Press} from "./buttons.mjs" */
/** @import {Link} from "./link.mjs" */
/** @import {Button, Desk, Download, Json, Panel, Recap, Say} from "./types.mjs" */
import { drawButtons } from "./buttons.mjs";
import { el } from "./dom.mjs";

/**
 * Where the result of an operation is shown.
 * @typedef {object} Stage
 * @property {(panel: Panel) => unknown} panel
 * @property {(recap: Recap) => unknown} recap
 * @property {(text: string) => unknown} notice
 */

/**
 * Does what a button says, and shows what comes back.
 * @param {Link} link
 * @param {Button} pressed
 * @param {Stage} stage
 */
export async function perform(link, { command, operation, body }, stage) {
  /** @type {Json} */
  const result = await (operation ? link.call(operation, body) : link.command(command ?? {}));
  if (result.buttons) await stage.panel(/** @type {Panel} */ (result));
  else if (result.sections) await stage.recap(/** @type {Recap} */ (result));
  else if (result.file) download(result.file);
  else if (result.message) stage.notice(result.message);
}

/** @param {Download} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

const notes = (/** @type {string[]} */ lines) => lines.map((line) => el("p", { class: "pursuit-note" }, line));
const items = (/** @type {string[]} */ lines) => el("ul", {}, ...lines.map((line) => el("li", {}, line)));

/**
 * @param {Desk} desk
 * @param {Press} press
 * @param {Say} say
 * @returns {HTMLElement}
 */
export function drawDesk({ buttons, secrets, notes: lines, tools }, press, say) {
  return el(
    "div",
    { class: "pursuit-stack" },
    drawButtons(buttons, press),
    el("div", { class: "pursuit-tools" }, drawButtons(tools, press)),
    secrets.length > 0 &&
      el("div", { class: "pursuit-secrets" }, el("strong", {}, say("Desk.Secrets")), items(secrets)),
    ...notes(lines),
  );
}

/**
 * @param {Panel} panel
 * @param {Press} press
 * @returns {HTMLElement}
 */
export function drawPanel(panel, press) {
  return el("div", { class: "pursuit-stack" }, ...notes(panel.notes), drawButtons(panel.buttons, press));
}

/**
 * @param {Recap} recap
 * @returns {HTMLElement}
 */
export function drawRecap({ sections }) {
  const parts = sections.flatMap(({ title, lines }) => [el("h3", {}, title), items(lines)]);
  return el("div", { class: "pursuit-recap" }, ...parts);
}

// The window in which one of the referee's tools opens, and what pressing any of their buttons does.

/** @import {Button, Recap} from "../../shared/types.mjs" */
import { attempt, inform } from "../module.mjs";
import { inertHtml } from "../inert-html.mjs";
import { attachRollTable, withRollTables } from "../rolltables.mjs";
import { selection } from "../selection.mjs";
import { service } from "../service.mjs";
import { download, drawPanel, drawRecap, perform } from "../../shared/desk.mjs";
import { button, el } from "../../shared/dom.mjs";
import { tr } from "../../shared/language.mjs";
import { Window } from "./window.mjs";

class ToolWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-tool",
    window: { title: "Pursuit" },
    position: { width: 420, top: 70, left: 460 },
  };

  content = el("div", {});

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    return this.content;
  }
}

/** @type {ToolWindow | undefined} */
let toolWindow;

export const closeTool = () => toolWindow?.close();

/**
 * Opens the tool window, or replaces what it holds.
 * @param {string} title
 * @param {...HTMLElement} parts
 * @returns {Promise<unknown>}
 */
export function showTool(title, ...parts) {
  toolWindow ??= new ToolWindow();
  toolWindow.content = el("div", { class: "pursuit-stack" }, el("h2", {}, title), ...parts);
  return toolWindow.open();
}

/**
 * @param {Button} pressed
 * @returns {Promise<boolean>}
 */
export function pressAsReferee(pressed) {
  const joining = pressed.operation === "panel" && pressed.body?.name === "join";
  return attempt(async () =>
    perform(service.link, joining ? { ...pressed, body: { ...pressed.body, ...(await selection()) } } : pressed, {
      panel: (panel) => showTool(panel.title, drawPanel(withRollTables(panel), pressInPanel)),
      recap: showRecap,
      notice: inform,
    }),
  );
}

/**
 * A panel describes the moment at which it was opened, so it closes once it has been used.
 * @param {Button} pressed
 * @returns {Promise<boolean>}
 */
async function pressInPanel(pressed) {
  const panel = toolWindow?.content;
  const worked = await pressAsReferee(await attachRollTable(pressed));
  if (worked && toolWindow?.content === panel) await toolWindow?.close();
  return worked;
}

/**
 * @param {Recap} recap
 * @returns {Promise<unknown>}
 */
function showRecap(recap) {
  const keep = async () => {
    const page = {
      name: recap.title,
      type: /** @type {const} */ ("text"),
      text: { content: inertHtml(drawRecap(recap)) },
    };
    const entry = await JournalEntry.create({ name: recap.title, pages: [page] });
    await toolWindow?.close();
    entry?.sheet?.render(true);
  };
  const buttons = [
    button({}, keep, tr("Keep in the journal")),
    button({}, () => download(recap.file), tr("Download as Markdown")),
  ];
  return showTool(recap.title, el("div", { class: "pursuit-buttons" }, ...buttons), drawRecap(recap));
}

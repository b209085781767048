// The sidebar and its chat log, the popped-out log, and the messages that float while neither is showing.
import { element } from "./dom.mjs";
import { enriched } from "./enrich.mjs";
import { callHook } from "./hooks.mjs";
import { SOURCE, state, store } from "./state.mjs";
import { only, strict } from "./strict.mjs";

const FLOAT_MS = 5000;
const log = document.getElementById("chat");
const floating = document.getElementById("chat-notifications");
const tabGroups = strict("ui.sidebar.tabGroups", { primary: "chat" });
let expanded = false;
let popout = null;

const entryIn = (list, message) => list?.querySelector(`:scope > [data-message-id="${message.id}"]`);

/**
 * @param {import("./documents.mjs").ChatMessage} message
 * @param {object | undefined} context
 * @returns {HTMLElement | null} Nothing for a whisper to others, unless it holds dice: that shows a placeholder.
 */
function render(message, context) {
  const { whisper, author, speaker, rolls } = message[SOURCE];
  const readable = !whisper.length || [author, ...whisper].includes(state.userId);
  if (!readable && !rolls.length) return null;
  const html = element(
    "li",
    { className: `chat-message message${whisper.length ? " whisper" : ""}` },
    element("header", { className: "message-header" }, speaker.alias ?? message.author?.name ?? ""),
    enriched("message-content", readable ? message.content : "Dice were rolled in private."),
  );
  html.dataset.messageId = message.id;
  callHook("renderChatMessageHTML", message, html, context);
  return html;
}

/**
 * @param {HTMLElement} list
 * @param {import("./documents.mjs").ChatMessage} message
 */
function showIn(list, message) {
  const html = render(message, strict("renderChatMessageHTML context", {}));
  const old = entryIn(list, message);
  if (!html) old?.remove();
  else if (old) old.replaceWith(html);
  else {
    list.append(html);
    list.scrollTop = list.scrollHeight;
  }
}

/**
 * Add a message to the logs, or replace it there. Only a new message floats, and only while no log is showing.
 * @param {import("./documents.mjs").ChatMessage} message
 */
export function showMessage(message) {
  const isNew = !entryIn(log, message);
  for (const list of [log, popout]) if (list) showIn(list, message);
  const copy = state.phase === "ready" && render(message, undefined);
  if (copy) entryIn(floating, message)?.replaceChildren(...copy.children);
  if (!copy || !isNew || !log.hidden || popout) return;
  floating.append(copy);
  setTimeout(() => copy.remove(), FLOAT_MS);
}

/** @param {import("./documents.mjs").ChatMessage} message */
export function removeMessage(message) {
  for (const list of [log, popout, floating]) entryIn(list, message)?.remove();
}

/** @param {{expanded?: boolean, tab?: string, popout?: boolean}} wanted What the user does to the sidebar. */
export function arrangeSidebar(wanted) {
  expanded = wanted.expanded ?? expanded;
  tabGroups.primary = wanted.tab ?? tabGroups.primary;
  log.hidden = !expanded || tabGroups.primary !== "chat";
  if ("popout" in wanted) {
    popout?.remove();
    popout = wanted.popout ? element("ol", { id: "chat-popout", className: "theme-light" }) : null;
    if (popout) document.body.append(popout);
    if (popout) store.ChatMessage.forEach((message) => showIn(popout, message));
  }
  if (state.phase !== "ready") return;
  if ("expanded" in wanted) callHook("collapseSidebar", sidebar, !expanded);
  if ("tab" in wanted) callHook("changeSidebarTab");
  if ("popout" in wanted) callHook(popout ? "renderChatLog" : "closeChatLog");
}

export const sidebar = strict("ui.sidebar", {
  tabGroups,
  get expanded() { return expanded; },
  expand: () => arrangeSidebar({ expanded: true }),
  changeTab: (tab) => arrangeSidebar({ tab }),
});

export const chat = strict("ui.chat", {
  element: log,
  get popout() { return popout ? strict("ui.chat.popout", { rendered: true, element: popout }) : undefined; },

  /** @param {import("./documents.mjs").ChatMessage} message */
  async updateMessage(message) { showMessage(message); },

  /** @param {{popout?: boolean}} [options] */
  async scrollBottom(options) {
    only("scrollBottom options", options, ["popout"]);
    for (const list of [log, options?.popout && popout]) if (list) list.scrollTop = list.scrollHeight;
  },
});

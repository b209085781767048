// The chat log.
import { element } from "./dom.mjs";
import { enriched } from "./enrich.mjs";
import { callHook } from "./hooks.mjs";
import { SOURCE, state } from "./state.mjs";
import { only, strict } from "./strict.mjs";

const log = document.getElementById("chat");

/**
 * @param {import("./documents.mjs").ChatMessage} message
 * @returns {HTMLElement | null}
 */
const entryFor = (message) => log.querySelector(`:scope > [data-message-id="${message.id}"]`);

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
 * Add a message to the log, or replace it there.
 * @param {import("./documents.mjs").ChatMessage} message
 */
export function showMessage(message) {
  const html = render(message, strict("renderChatMessageHTML context", {}));
  const old = entryFor(message);
  if (!html) old?.remove();
  else if (old) old.replaceWith(html);
  else {
    log.append(html);
    chat.scrollBottom();
  }
  // The floating notification's copy. It stays off the page, where it would double every match in a test.
  if (state.phase === "ready") render(message, undefined);
}

/** @param {import("./documents.mjs").ChatMessage} message */
export function removeMessage(message) {
  entryFor(message)?.remove();
}

export const chat = strict("ui.chat", {
  /** @param {object} [options] */
  async scrollBottom(options) {
    only("scrollBottom options", options, []);
    log.scrollTop = log.scrollHeight;
  },
});

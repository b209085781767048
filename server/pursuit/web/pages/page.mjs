// What the console and the player's page share: the link, its warning, and telling the user things.
/** @import {Update} from "../foundry/scripts/shared/types.mjs" */
import { el } from "../foundry/scripts/shared/dom.mjs";
import { Link, Refusal, Unreachable } from "../foundry/scripts/shared/link.mjs";

const NOTICE_MS = 8_000;
const DOWN = "The link to Pursuit is down. Reconnecting… Nothing is lost.";

/** The service may sit under a path prefix, and the pages' own folder is one below it. */
export const address = new URL("..", import.meta.url).href.replace(/\/$/, "");
export const table = location.pathname.split("/").at(-1) ?? "";

export const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {string} key
 * @param {string} refused What to say if the key is no good.
 * @param {(update: Update) => void} onUpdate
 * @returns {Link}
 */
export function join(key, refused, onUpdate) {
  // A new link that differs only in its key does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
  return new Link({
    address,
    table,
    hello: { key: key || "none" },
    onUpdate(update) {
      onUpdate(update);
      const lines = update.events.flatMap(({ text, title, secret }) => (secret ? [] : (text ?? title ?? [])));
      if (lines.length) part("#news").replaceChildren(...lines.slice(-8).map((line) => el("p", {}, line)));
    },
    onState(state) {
      document.body.dataset.link = state;
      part("#link").textContent = { connecting: "", up: "", down: DOWN, refused }[state];
    },
  });
}

/**
 * @param {string} text
 * @param {"notice" | "problem"} [kind]
 */
export function notify(text, kind = "notice") {
  const notice = el("p", { class: kind }, text);
  // Nothing outside an open dialog can be seen or heard.
  const holder = document.querySelector("dialog[open] .notices") ?? part("body > .notices");
  holder.replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  if (error instanceof Unreachable) return "Pursuit is not answering, so nothing was done. Try again in a moment.";
  throw error;
}

/**
 * @param {() => unknown} work
 * @returns {Promise<boolean>} Whether it worked. If not, the user has been told why.
 */
export async function attempt(work) {
  for (const problem of document.querySelectorAll(".notices .problem")) problem.remove();
  try {
    await work();
    return true;
  } catch (error) {
    notify(explain(error), "problem");
    return false;
  }
}

/**
 * Redraws a region. If that takes away the control that had the keyboard, the region itself gets it.
 * @param {HTMLElement} region
 * @param {...(HTMLElement | false | undefined)} children
 */
export function redraw(region, ...children) {
  const had = region.contains(document.activeElement);
  region.replaceChildren(...children.flatMap((child) => child || []));
  if (had) region.focus({ preventScroll: true });
}

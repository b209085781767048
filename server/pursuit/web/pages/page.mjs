// What the console and the player's page share: the link, its warning, and telling the user things.
/** @import {Update} from "../foundry/shared/types.mjs" */
import { el } from "../foundry/shared/dom.mjs";
import { locale, tr } from "../foundry/shared/language.mjs";
import { Link, Refusal, Unreachable } from "../foundry/shared/link.mjs";
import { patch } from "../foundry/shared/patch.mjs";
import { withWords } from "./words.mjs";

const NOTICE_MS = 8_000;

/** The service may sit under a path prefix, and the pages' own folder is one below it. */
export const address = new URL("..", import.meta.url).href.replace(/\/$/, "");
export const table = location.pathname.split("/").at(-1) ?? "";

export const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

// A fold may open below the edge of the screen, or under the story.
addEventListener("click", ({ target }) => {
  const fold = /** @type {Element} */ (target).closest("summary")?.parentElement;
  // What it holds may hang outside its own box.
  const parts = [fold?.lastElementChild, fold];
  requestAnimationFrame(() => parts.forEach((each) => each?.scrollIntoView({ block: "nearest" })));
});

/**
 * Opens this page's table. The page then shows the link's state, and reads new lines out to screen readers.
 * @param {{key: string, language?: string}} hello
 * @param {() => string} refused What to say if the key is no good.
 * @param {(update: Update) => void} onUpdate
 * @returns {Link}
 */
export function join(hello, refused, onUpdate) {
  // A new link that differs only in its key does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
  let unreadable = "";
  const show = (/** @type {import("../foundry/shared/link.mjs").LinkState} */ state) => {
    if (state === "up") unreadable = "";
    document.body.dataset.link = unreadable && state === "down" ? "unreadable" : state;
    const down = unreadable || tr("The link to Pursuit is down. Reconnecting… Nothing is lost.");
    part("#link").textContent = { connecting: "", up: "", down, refused: refused() }[state];
  };
  const options = withWords({
    address,
    table,
    hello: { ...hello, key: hello.key || "none" },
    onUpdate(update) {
      onUpdate(update);
      const lines = update.events.flatMap(({ text, title, secret }) => (secret ? [] : (text ?? title ?? [])));
      if (lines.length) part("#news").replaceChildren(...lines.slice(-8).map((line) => el("p", {}, line)));
    },
    onState: show,
    onUnreadable(message) {
      if (message === unreadable) return;
      unreadable = message;
      show("down");
    },
  });
  return new Link(options);
}

/** @type {(milliseconds: number) => string} */
export const dateAndTime = (milliseconds) =>
  new Date(milliseconds).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/**
 * Shows a message for a few seconds, in place of the last.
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
 * Puts a failure into words. A fault in the page itself is thrown on.
 * @param {unknown} error
 * @returns {string}
 */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  if (!(error instanceof Unreachable)) throw error;
  return error.message || tr("Pursuit is not answering, so nothing was done. Try again in a moment.");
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
 * Asks until there is an answer, while Pursuit changes what it serves. Throws the last failure after a minute.
 * @param {() => Promise<unknown>} question
 * @returns {Promise<unknown>}
 */
export async function untilAnswered(question) {
  for (let tries = 0; tries < 300; tries += 1) {
    try {
      return await question();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }
  return question();
}

/**
 * Redraws a region, leaving alone the controls that have not changed. If the focused one goes, the region is focused.
 * @param {HTMLElement} region
 * @param {...(HTMLElement | false | undefined)} children
 */
export function redraw(region, ...children) {
  const had = region.contains(document.activeElement);
  patch(region, children.flatMap((child) => child || []));
  if (had && !region.contains(document.activeElement)) region.focus({ preventScroll: true });
}

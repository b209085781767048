import { el } from "../dom.mjs";

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement} The first match, which the caller knows to exist.
 */
export function part(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * Hands values to the style sheets, as custom properties.
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers
 * @returns {HTMLElement} The element.
 */
export function setNumbers(element, numbers) {
  for (const [name, value] of Object.entries(numbers)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * Gives a parent one child for each item. Children are kept from one update to the next, so that they glide.
 * @template {{id: string}} Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {() => HTMLElement} make
 * @param {(child: HTMLElement, item: Item) => void} fill
 */
export function syncChildren(parent, items, make, fill) {
  const children = /** @type {HTMLElement[]} */ ([...parent.children]);
  const old = new Map(children.map((child) => [child.dataset.id, child]));
  for (const [id, child] of old) if (!items.some((item) => item.id === id)) child.remove();
  items.forEach((item, index) => {
    const child = old.get(item.id) ?? make();
    child.dataset.id = item.id;
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    fill(child, item);
  });
}

/**
 * Puts a frame in a shadow root, with some of this folder's style sheets.
 * @param {ShadowRoot} root
 * @param {string[]} styles Their file names.
 * @param {HTMLElement} frame It is hidden until they have loaded.
 * @returns {Promise<void>} Settles once it shows.
 */
export async function showStyled(root, styles, frame) {
  const sheets = styles.map((name) => el("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href }));
  frame.hidden = true;
  root.append(...sheets, frame);
  await Promise.all(sheets.map((sheet) => new Promise((resolve) => sheet.addEventListener("load", resolve))));
  frame.hidden = false;
}

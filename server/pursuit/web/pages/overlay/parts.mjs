/** The service's root, which may be under a path prefix. */
export const ROOT = new URL("..", location.href);

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function part(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * Hands numbers to the style sheets, as custom properties.
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers
 * @returns {HTMLElement}
 */
export function measure(element, numbers) {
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
export function keep(parent, items, make, fill) {
  const children = /** @type {HTMLElement[]} */ ([...parent.children]);
  const old = new Map(children.map((child) => [child.dataset.id, child]));
  for (const [id, child] of old) if (!items.some((item) => item.id === id)) child.remove();
  items.forEach((item, index) => {
    const child = old.get(item.id) ?? make();
    child.dataset.id = item.id;
    fill(child, item);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * Plays a style sheet's animation again, however recently it ran.
 * @param {HTMLElement} element
 */
export function replay(element) {
  element.classList.remove("playing");
  element.getAnimations();
  element.classList.add("playing");
}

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

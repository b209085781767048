// Redrawing without disturbing a control that someone is using.

/** @type {WeakMap<Node, {name: string, content: string | undefined}>} */
const identities = new WeakMap();

/** @type {WeakMap<Node, Function>} */
const handlers = new WeakMap();

const FOCUSABLE = "input, select, textarea, button, summary";
const HOLDS_STATE = "input, select, textarea, button, label, form";

/**
 * Names an element, so that a redraw can tell which earlier one it stands for.
 * If that one has the keyboard's focus and is then replaced, this one takes the focus.
 * @template {HTMLElement} Named
 * @param {Named} element
 * @param {unknown} name Any JSON.
 * @param {unknown} [content] Everything that it was drawn from. `patch` keeps the earlier one whole if this is equal.
 * @returns {Named}
 */
export function identify(element, name, content) {
  const identity = { name: JSON.stringify(name), content: JSON.stringify(content) };
  identities.set(element, identity);
  const active = document.activeElement;
  let old = active;
  while (old && !identities.has(old)) old = old.parentElement;
  if (active && old && identities.get(old)?.name === identity.name) inheritFocus(element, old, active);
  return element;
}

/**
 * Gives a control its handler. If `patch` keeps the control in place of a later one, it takes that one's handler.
 * @template {Function} Handler
 * @param {HTMLElement} element The one that has been named with `identify`.
 * @param {Handler} handler
 * @returns {Handler} Calls whichever handler the control has by then.
 */
export function handledBy(element, handler) {
  handlers.set(element, handler);
  return /** @type {any} */ ((/** @type {unknown[]} */ ...given) => handlers.get(element)?.(...given));
}

/**
 * Makes `parent`'s children look like `children`, keeping the controls that have not changed, and what holds them.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  /** @type {Set<Node>} */
  const unused = new Set(parent.childNodes);
  const nodes = children.map((fresh) => {
    const old = unused.has(fresh) ? fresh : [...unused].find((each) => standsFor(fresh, each));
    if (!old) return fresh;
    unused.delete(old);
    const handler = handlers.get(fresh);
    if (handler) handlers.set(old, handler);
    if (old !== fresh && !identities.get(old)?.content) {
      copyAttributes(/** @type {HTMLElement} */ (fresh), /** @type {HTMLElement} */ (old));
      patch(/** @type {Element} */ (old), [...fresh.childNodes]);
    }
    return old;
  });
  for (const node of unused) parent.removeChild(node);
  for (const [index, node] of nodes.entries()) {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  }
}

/**
 * @param {Node} fresh
 * @param {Node} old
 * @returns {boolean}
 */
function standsFor(fresh, old) {
  if (!(fresh instanceof HTMLElement && old instanceof HTMLElement) || fresh.tagName !== old.tagName) return false;
  const [one, other] = [identities.get(fresh), identities.get(old)];
  if (one || other) return one?.name === other?.name && one?.content === other?.content;
  const worthKeeping = fresh.matches("summary") || Boolean(fresh.querySelector(FOCUSABLE));
  return worthKeeping && !fresh.matches(HOLDS_STATE) && fresh.className === old.className;
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    // The pages' security policy refuses a style that is set as an attribute.
    if (name === "style") to.style.cssText = value;
    else to.setAttribute(name, value);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Element} old
 * @param {Element} active The part of `old` that has the focus.
 */
function inheritFocus(element, old, active) {
  const stops = (/** @type {Element} */ root) => [root, ...root.querySelectorAll(FOCUSABLE)];
  const index = stops(old).indexOf(active);
  requestAnimationFrame(() => {
    const heir = stops(element)[index];
    const movedOn = document.activeElement?.matches(FOCUSABLE);
    if (movedOn || !element.isConnected || !(heir instanceof HTMLElement)) return;
    heir.focus({ preventScroll: true });
    if (heir instanceof HTMLInputElement && heir.type === "text") heir.selectionStart = heir.value.length;
  });
}

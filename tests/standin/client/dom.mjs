/**
 * @param {string} tag
 * @param {object} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, number | string>} style Numbers are pixels.
 * @returns {HTMLElement}
 */
export function styled(node, style) {
  for (const [key, value] of Object.entries(style)) node.style[key] = typeof value === "number" ? `${value}px` : value;
  return node;
}

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

/**
 * @param {string} text
 * @returns {string}
 */
export function escapeHTML(text) {
  return String(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Builds an element. Strings become text nodes, so users' text can never become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * A button that cannot be pressed again until what it started is done.
 * @param {Record<string, string | undefined>} attributes
 * @param {() => unknown} press
 * @param {...Child} children
 * @returns {HTMLButtonElement}
 */
export function button(attributes, press, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", async () => {
    // Not `disabled`, which would take the keyboard's focus away.
    if (element.ariaDisabled) return;
    element.ariaDisabled = "true";
    try {
      await press();
    } finally {
      element.ariaDisabled = null;
    }
  });
  return element;
}

/**
 * `crypto.randomUUID` is missing on plain-http pages, where many Foundry games live.
 * @returns {string}
 */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

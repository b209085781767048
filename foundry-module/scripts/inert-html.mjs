import { el } from "../shared/dom.mjs";

/**
 * Gives the markup of `root`, in a form that Foundry shows as typed.
 *
 * Foundry turns `[[1d6]]`, `@UUID[…]` and web addresses into rolls and links, even in escaped text.
 * It matches within one text node, so cut the text where each would begin.
 * @param {HTMLElement} root
 * @returns {string}
 */
export function inertHtml(root) {
  for (const element of root.querySelectorAll("*")) {
    for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
      const pieces = node.data.split(/([[@]|(?<=www)\.|:(?=\/))/i);
      node.replaceWith(...pieces.map((piece, index) => (index % 2 ? el("span", {}, piece) : piece)));
    }
  }
  return root.outerHTML;
}

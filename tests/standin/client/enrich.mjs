// Foundry turns some plain text into rolls and links. Escaping HTML does not prevent that, so a name can trigger it.
import { element } from "./dom.mjs";

const DOCUMENT_LINK = "@(?:UUID|Compendium|Embed|Actor|Item|Scene|JournalEntry|Macro|RollTable|Cards|Playlist)";
const ENRICHED = new RegExp(String.raw`(\[\[.*?\]\]|${DOCUMENT_LINK}\[[^\]]+\]|https?://[^\s<]+)`, "i");

/**
 * On creation, immediate rolls are sought in the raw markup, attributes included.
 * @param {string} content
 * @returns {string}
 */
export function rollInline(content) {
  return content.replace(/\[\[([^/].*?)\]\]/g, '<a class="inline-roll inline-result">$1</a>');
}

/**
 * @param {string} match
 * @returns {HTMLElement}
 */
function anchor(match) {
  if (match.startsWith("[")) return element("a", { className: "inline-roll" }, match.slice(2, -2));
  if (match.startsWith("@")) return element("a", { className: "content-link" }, match.replace(/^.*?\[|\]$/g, ""));
  return element("a", { className: "hyperlink", href: match, target: "_blank" }, match);
}

/**
 * On display, each text node is searched, by which time entities have been decoded.
 * @param {string} className
 * @param {string} html
 * @returns {HTMLElement}
 */
export function enriched(className, html) {
  const root = element("div", { className, innerHTML: html });
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    node.replaceWith(...node.data.split(ENRICHED).map((part, index) => (index % 2 ? anchor(part) : part)));
  }
  return root;
}

import { setNumbers } from "../../foundry/shared/track/elements.mjs";

/** Shares of the full size. The styles keep the text from growing too small to read. */
export const COMFORTABLE = [1, 0.92, 0.85];
const CRAMPED = [...COMFORTABLE, 0.75, 0.65, 0.55, 0.4];

/**
 * Fills a box with the first version that fits at a comfortable size, or else shrinks the last. If that is not enough,
 * the box gets `data-grown`. Its style must limit its size until then, and scale its text by `--shrink`.
 * @param {HTMLElement} box
 * @param {(string | Node[])[]} versions The fullest first.
 * @returns {number} The index of the version that is shown.
 */
export function fitContent(box, versions) {
  const fits = (/** @type {number} */ shrink) => {
    setNumbers(box, { shrink });
    return box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight;
  };
  const last = versions.length - 1;
  box.removeAttribute("data-grown");
  for (const [index, version] of versions.entries()) {
    box.replaceChildren(...[version].flat());
    if ((index < last ? COMFORTABLE : CRAMPED).some(fits)) return index;
  }
  box.toggleAttribute("data-grown", true);
  return last;
}

/**
 * Gives each box the first version that keeps to one line. If none does, the last wraps, and the box gets `data-long`.
 * The boxes are measured together, since each measuring after a change lays the page out again.
 * @param {{box: HTMLElement, whole: string, short: string}[]} lines
 */
export function fitLines(lines) {
  const wraps = (/** @type {{box: HTMLElement}} */ { box }) =>
    box.offsetHeight > 1.5 * parseFloat(getComputedStyle(box).lineHeight);
  for (const { box, whole } of lines) {
    box.textContent = whole;
    box.removeAttribute("data-long");
  }
  const long = lines.filter(wraps);
  for (const { box, short } of long) box.textContent = short;
  for (const { box } of long.filter(wraps)) box.toggleAttribute("data-long", true);
}

import { setNumbers } from "../../foundry/shared/track/elements.mjs";

const STEP = 0.94;
const COMFORTABLE = 0.85;
const SMALLEST = 0.3;

/**
 * Fills a box with the first version that fits at a comfortable size, or else shrinks the last until it does.
 * Nothing is ever cut. The box's style must limit its size, and scale its text by `--shrink`.
 * @param {HTMLElement} box
 * @param {(string | Node[])[]} versions The fullest first.
 * @returns {number} The index of the version that is shown.
 */
export function fitContent(box, versions) {
  const fits = () => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight;
  const last = versions.length - 1;
  for (const [index, version] of versions.entries()) {
    box.replaceChildren(...[version].flat());
    for (let shrink = 1; shrink >= (index < last ? COMFORTABLE : SMALLEST); shrink *= STEP) {
      setNumbers(box, { shrink });
      if (fits()) return index;
    }
  }
  return last;
}

// The picture of the other side: one figure, or a pack of them.

const SVG = "http://www.w3.org/2000/svg";
const ART = new URL("art/silhouettes.svg", import.meta.url).href;
/** These are drawn once for each creature. Any other fills the picture alone. */
const COUNTED = ["beast", "brute", "fiend", "fugitive", "guard", "killer", "rider"];
/** For each size of pack, from the back to the front: each figure's left edge and its scale. Every head shows. */
const PACKS = [
  [[0, 1]],
  [[70, 0.84], [-26, 0.76]],
  [[14, 0.96], [112, 0.64], [-14, 0.64]],
  [[66, 0.86], [-26, 0.9], [118, 0.6], [0, 0.6]],
  [[66, 0.86], [-26, 0.9], [134, 0.56], [58, 0.52], [-20, 0.56]],
];
/** The back row is dimmed, and each figure is outlined against those behind it. */
const BACK = "brightness(0.7)";
const OUTLINE = "drop-shadow(2px -2px 0 var(--rim))";

/**
 * Its colours are `color`, `--distant`, `--rim`, `--bone` and `--steel`, which the page sets.
 * @param {string} name
 * @param {number} count How many there are. Five are the most that are drawn.
 * @returns {SVGSVGElement} A picture of 280 by 300, facing right.
 */
export function drawSilhouette(name, count) {
  const pack = PACKS[COUNTED.includes(name) ? Math.min(Math.max(count, 1), PACKS.length) - 1 : 0];
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 280 300");
  pack.forEach(([left, scale], index) => {
    const use = picture.appendChild(document.createElementNS(SVG, "use"));
    use.setAttribute("href", `${ART}#${name}`);
    use.setAttribute("transform", `translate(${left} ${300 * (1 - scale)}) scale(${scale})`);
    const back = index < Math.floor(pack.length / 2);
    use.style.filter = `${index ? OUTLINE : ""} ${back ? BACK : ""}`;
    if (back) use.style.color = "var(--distant)";
  });
  return picture;
}

// The picture of the other side: one figure, or a pack of them.

const SVG = "http://www.w3.org/2000/svg";
const ART = new URL("art/silhouettes.svg", import.meta.url).href;
/** However many of these there are, one fills the picture. */
const SOLITARY = ["dragon", "force", "heroes", "shadow", "vehicle"];
/** For each size of pack, from the back to the front: a figure's left edge, its height off the ground, its scale. */
const PACKS = [
  [[0, 0, 1]],
  [[-20, 0, 0.95], [70, 0, 0.8]],
  [[20, 0, 1], [-20, 0, 0.7], [90, 0, 0.7]],
  [[-20, 0, 0.95], [60, 0, 0.95], [-20, 0, 0.6], [100, 0, 0.65]],
  [[-20, 0, 0.95], [60, 0, 0.95], [-20, 0, 0.6], [100, 0, 0.65], [40, 0, 0.5]],
];

/**
 * Its colours are `color`, `--distant` (the back of a pack), `--rim`, `--bone` and `--steel`, which the page sets.
 * @param {string} name
 * @param {number} count How many there are. A horde is always the largest pack.
 * @returns {SVGSVGElement} A picture of 280 by 300, facing right.
 */
export function drawSilhouette(name, count) {
  const [figure, wanted] = name === "horde" ? ["fiend", Infinity] : [name, SOLITARY.includes(name) ? 1 : count];
  const pack = PACKS[Math.min(Math.max(wanted, 1), PACKS.length) - 1];
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 280 300");
  pack.forEach(([left, up, scale], index) => {
    const use = picture.appendChild(document.createElementNS(SVG, "use"));
    use.setAttribute("href", `${ART}#${figure}`);
    use.setAttribute("transform", `translate(${left} ${300 * (1 - scale) - up}) scale(${scale})`);
    if (index < Math.floor(pack.length / 2)) use.style.color = "var(--distant)";
  });
  return picture;
}

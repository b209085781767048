// Places tokens along a track so that none covers another. It is pure arithmetic, in pixels.

/** @typedef {{x: number, y: number}} Spot The middle of a token's foot, from the track's start and its ground. */
/** @typedef {{along: number, members: number[], files: number, wanted: number, middle: number}} Group */

/** Tokens nearer than this share of the track stand together. */
const TOGETHER = 0.04;
const SHRINK = 0.94;
const SMALLEST = 0.3;
/** How far a group may be pushed from its true place, as a share of the track. It is under half a pace of seven. */
const SLACK = 0.04;
/** The clear space on each side of a stack, in tokens, so that two stacks do not read as one. */
const ELBOW = 0.3;

/**
 * Stacks tokens that share a place, and shrinks them all until each stack can stand near its true place.
 * @param {number[]} alongs Each token's place, from 0 to 1.
 * @param {{width: number, height: number, size: number, legible?: number}} room `size` is that of a token with room to
 *   spare. Tokens shrink below `legible` only if they would otherwise run off the track.
 * @param {number} [widest] The most that a stack should spread, in tokens of that size.
 * @returns {{size: number, spots: Spot[]}} The spots are in the order of `alongs`.
 */
export function arrange(alongs, { width, height, size: largest, legible = 0 }, widest = Infinity) {
  let size = Math.min(largest, height);
  let groups = spread(alongs, width, height, size);
  const astray = (/** @type {Group} */ { wanted, middle, files }) =>
    Math.abs(middle - wanted) > SLACK * width || files * size > widest * largest;
  const overrun = () => groups.some(({ middle, files }) => middle < (files / 2 - 1) * size);
  while (size * SHRINK > largest * SMALLEST && (size > legible ? groups.some(astray) : overrun())) {
    size = Math.max(size * SHRINK, size > legible ? legible : 0);
    groups = spread(alongs, width, height, size);
  }
  /** @type {Spot[]} */
  const spots = [];
  for (const { members, files, middle } of groups)
    stack(members.length, files, middle, size).forEach((spot, index) => (spots[members[index]] = spot));
  return { size, spots };
}

/**
 * Packs tokens into a doorway, as large as they can be.
 * @param {number} count
 * @param {{width: number, height: number, size: number}} room
 * @returns {{size: number, spots: Spot[]}} The spots are measured from the doorway's own left edge.
 */
export function pack(count, { width, height, size: largest }) {
  const sizes = Array.from({ length: count }, (_, index) =>
    Math.min(largest, width / (index + 1), height / Math.ceil(count / (index + 1))),
  );
  const size = Math.max(...sizes);
  return { size, spots: stack(count, sizes.indexOf(size) + 1, width / 2, size) };
}

/**
 * @param {number} count
 * @param {number} files
 * @param {number} middle
 * @param {number} size
 * @returns {Spot[]} From the ground up, each rank centred.
 */
function stack(count, files, middle, size) {
  return Array.from({ length: count }, (_, index) => {
    const rank = Math.floor(index / files);
    const abreast = Math.min(files, count - rank * files);
    return { x: middle + ((index % files) - (abreast - 1) / 2) * size, y: rank * size };
  });
}

/**
 * @param {number[]} alongs
 * @param {number} width
 * @param {number} height
 * @param {number} size
 * @returns {Group[]} In order along the track, pushed apart until none overlaps the next.
 */
function spread(alongs, width, height, size) {
  const groups = gather(alongs).map(({ along, members }) => {
    const files = Math.ceil(members.length / Math.floor(height / size));
    const inset = ((files - 1) * size) / 2;
    const wanted = Math.max(inset, Math.min(width - inset, along * width));
    // A stack that is too wide to say where it stands counts as astray.
    return { along, members, files, wanted: inset > width / 4 ? Infinity : wanted, middle: wanted };
  });
  const half = (/** @type {Group} */ group) => (group.files / 2 + (group.files > 1 ? ELBOW : 0)) * size;
  let edge = -size;
  for (const group of groups) edge = (group.middle = Math.max(group.middle, edge + half(group))) + half(group);
  // Nobody is pushed past the end, where the door is.
  edge = Infinity;
  for (const group of groups.toReversed()) {
    group.middle = Math.min(group.middle, edge - half(group), width - ((group.files - 1) * size) / 2);
    edge = group.middle - half(group);
  }
  return groups;
}

/**
 * @param {number[]} alongs
 * @returns {{along: number, members: number[]}[]}
 */
function gather(alongs) {
  /** @type {{along: number, members: number[]}[]} */
  const groups = [];
  for (const [index, along] of [...alongs.entries()].sort((a, b) => a[1] - b[1])) {
    const last = groups.at(-1);
    if (last && along - last.along < TOGETHER) last.members.push(index);
    else groups.push({ along, members: [index] });
  }
  return groups;
}

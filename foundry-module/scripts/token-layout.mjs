// Where tokens stand to show a chase. All lengths are in grid spaces, from the map's top-left corner.

/** @typedef {[number, number]} Pair Across and down. */

/**
 * @typedef {object} Piece
 * @property {Pair} at
 * @property {Pair} size
 * @property {number} [place] Along the track. A pursuer with none is at its start.
 * @property {boolean} [fixed] It stays where it is.
 * @property {Piece} [captor] It stands beside this one, and not in its lane.
 */

/**
 * @typedef {object} Course
 * @property {0 | 1} axis The one along which they run.
 * @property {boolean} reversed They run left or up.
 * @property {number} front Where the pursuers' leading edge is, counted in the direction of the run.
 * @property {number} middle The centre of the lanes.
 * @property {number} step The spaces that stand for one place on the track.
 */

/** @type {Record<string, Pair | undefined>} */
const HEADINGS = { right: [1, 0], left: [-1, 0], down: [0, 1], up: [0, -1] };

const BETWEEN_PARTS = 2;

const clamp = (/** @type {number} */ value, /** @type {number} */ least, /** @type {number} */ most) =>
  Math.max(least, Math.min(value, most));

const centre = (/** @type {Piece[]} */ pieces, /** @type {number} */ axis) =>
  pieces.reduce((sum, { at, size }) => sum + at[axis] + size[axis] / 2, 0) / pieces.length;

const largest = (/** @type {Piece[]} */ pieces, /** @type {number} */ axis) =>
  Math.max(0, ...pieces.map(({ size }) => size[axis]));

/**
 * Plans the line along which tokens stand. It runs as chosen, or else from the pursuers toward the runners.
 * It is to scale if there is room and squeezed if not.
 * @param {Pair} map
 * @param {Piece[]} pursuers
 * @param {Piece[]} runners At least one.
 * @param {number} length Places on the track.
 * @param {number} trueStep Spaces to a place, at the scene's own scale.
 * @param {string} [chosen] right, left, down or up.
 * @returns {Course}
 */
export function planCourse(map, pursuers, runners, length, trueStep, chosen = "") {
  const from = pursuers.length ? pursuers : runners;
  const heading = HEADINGS[chosen] ?? [0, 1].map((axis) => centre(runners, axis) - centre(from, axis));
  const axis = Math.abs(heading[1]) > Math.abs(heading[0]) ? 1 : 0;
  const reversed = heading[axis] < 0;
  const [behind, end] = [largest(pursuers, axis), map[axis] - largest(runners, axis)];
  const front = Math.round((reversed ? map[axis] - centre(from, axis) : centre(from, axis)) + behind / 2);
  const roomy = Math.min(2, Math.floor((end - behind) / length));
  const step = clamp(Math.max(Math.floor((end - front) / length), roomy), 1, Math.floor(trueStep));
  return { axis, reversed, step, front: clamp(front, behind, end - step * length), middle: centre(from, 1 - axis) };
}

/**
 * Gives each piece its top-left space. Parts run side by side, each runner has a lane, and no two pieces share a space.
 * @param {Pair} map
 * @param {Course} course
 * @param {{pursuers: Piece[], runners: (Piece & {place: number})[]}[]} parts
 * @returns {Map<Piece, Pair>}
 */
export function layOut(map, { axis, reversed, front, middle, step }, parts) {
  const across = 1 - axis;
  const everyRunner = parts.flatMap(({ runners }) => runners);
  // A clear space between lanes leaves room for the badges.
  const gap = (largest(everyRunner, across) + 1) * everyRunner.length <= map[across] ? 1 : 0;
  const breadth = (/** @type {Piece[]} */ side, /** @type {number} */ between) =>
    Math.max(0, (largest(side, across) + between) * side.length - between);
  const bands = parts.map(({ pursuers, runners }) => Math.max(breadth(pursuers, 0), breadth(runners, gap)));
  const whole = bands.reduce((sum, band) => sum + band + BETWEEN_PARTS, -BETWEEN_PARTS);

  /** @type {Map<Piece, Pair>} */
  const spaces = new Map();
  const pieces = [...parts.flatMap(({ pursuers }) => pursuers), ...everyRunner];
  for (const piece of pieces) if (piece.fixed) spaces.set(piece, piece.at);
  /** @type {(piece: Piece, wanted: Pair) => void} */
  const settle = (piece, wanted) => {
    const taken = [...spaces].map(([{ size }, at]) => ({ at, size }));
    spaces.set(piece, nearestFree(map, wanted, piece.size, taken));
  };
  let edge = clamp(Math.round(middle - whole / 2), 0, map[across] - whole);
  /** @type {(side: Piece[], between: number, band: number, along: number[]) => void} */
  const put = (side, between, band, along) => {
    const first = edge + Math.floor((band - breadth(side, between)) / 2);
    side.forEach((piece, index) => {
      /** @type {Pair} */
      const wanted = [0, 0];
      wanted[axis] = reversed ? map[axis] - along[index] - piece.size[axis] : along[index];
      wanted[across] = first + index * (largest(side, across) + between);
      if (!piece.fixed && !piece.captor) settle(piece, wanted);
    });
  };
  const spaceOf = (/** @type {number} */ place) => front + Math.round(place * step);
  parts.forEach(({ pursuers, runners }, index) => {
    put(pursuers, 0, bands[index], pursuers.map(({ size, place = 0 }) => spaceOf(place) - size[axis]));
    put(runners, gap, bands[index], runners.map(({ place }) => spaceOf(place)));
    edge += bands[index] + BETWEEN_PARTS;
  });
  for (const piece of pieces) {
    if (!piece.captor || piece.fixed) continue;
    const wanted = /** @type {Pair} */ ([...(spaces.get(piece.captor) ?? piece.captor.at)]);
    const ahead = everyRunner.some((runner) => runner === piece) !== reversed;
    wanted[axis] += ahead ? piece.captor.size[axis] : -piece.size[axis];
    settle(piece, wanted);
  }
  return spaces;
}

/**
 * Finds the free space that is nearest to the one wanted.
 * @param {Pair} map
 * @param {Pair} wanted
 * @param {Pair} size
 * @param {Piece[]} taken
 * @returns {Pair} On a map too small to hold everyone, inside it all the same.
 */
function nearestFree(map, wanted, size, taken) {
  const inside = (/** @type {number[]} */ at) =>
    /** @type {Pair} */ (at.map((value, axis) => clamp(value, 0, map[axis] - size[axis])));
  const free = (/** @type {Pair} */ at) =>
    taken.every((other) => [0, 1].some((n) => at[n] + size[n] <= other.at[n] || other.at[n] + other.size[n] <= at[n]));
  const [x, y] = inside(wanted);
  for (let ring = 0; ring <= Math.max(...map); ring++) {
    for (let dx = -ring; dx <= ring; dx++) {
      const dy = ring - Math.abs(dx);
      const spot = [inside([x + dx, y + dy]), inside([x + dx, y - dy])].find(free);
      if (spot) return spot;
    }
  }
  return [x, y];
}

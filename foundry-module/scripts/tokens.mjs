// Moves tokens to show a chase, and back again. Nothing about the chase is ever read from their positions.
/** @import {Point} from "./grid.mjs" */
/** @import {Card, Figure} from "../shared/types.mjs" */
/** @import {Course, Piece} from "./token-layout.mjs" */
import { tokenOf } from "./cast.mjs";
import { fightersOn } from "./combat.mjs";
import { spacesOf } from "./grid.mjs";
import { ID } from "./module.mjs";
import { layOut, planCourse } from "./token-layout.mjs";

const FEET_IN_A_METRE = 3.28;
const MAX_EARLIER_COURSES = 5;
/** @type {Record<string, string | undefined>} */
const OPPOSITES = { right: "left", left: "right", up: "down", down: "up" };

/**
 * A course as its scene keeps it, so that it holds still through the chase whichever tab leads.
 * `homes` is where each token stood before, by id. `earlier` holds the scene's last courses, newest first, for an undo.
 * @typedef {Course & {chase?: string, homes?: Record<string, Point>, earlier?: SavedCourse[]}} SavedCourse
 */

/** @type {(scene: Scene.Implementation) => SavedCourse} */
const courseOf = (scene) => JSON.parse(scene.getFlag(ID, "course") ?? "{}");

/** @type {(scene: Scene.Implementation, course: Partial<SavedCourse>) => Promise<unknown>} */
const saveCourse = (scene, course) => scene.setFlag(ID, "course", JSON.stringify(course));

/**
 * @param {Scene.Implementation} scene
 * @returns {boolean} Whether walking tokens across it could show players what its walls hide.
 */
export function hasFog(scene) {
  return scene.tokenVision && scene.walls.size > 0;
}

/**
 * @param {Card} card
 * @returns {Scene.Implementation | undefined} The scene on which this card would line tokens up, if any.
 */
export function sceneOf(card) {
  if (!card.track?.feet || !game.settings.get(ID, "moveTokens")) return;
  return card.rows.flatMap((row) => (row.place !== undefined && tokenOf(row)?.parent) || [])[0];
}

/**
 * @param {Card} card
 * @returns {boolean} Whether its tokens stay put because of fog, the referee not having asked in this chase.
 */
export function heldByFog(card) {
  const scene = sceneOf(card);
  return Boolean(scene && hasFog(scene) && courseOf(scene).chase !== card.chase);
}

/**
 * Lines the tokens up to show the card's gaps, having noted where each one stood.
 * @param {Card} card
 * @param {{throughFog?: boolean}} [options] Given once, `throughFog` holds for the rest of that chase.
 */
export async function moveTokens(card, { throughFog = false } = {}) {
  const scene = sceneOf(card);
  if (!scene || !card.track?.feet || (heldByFog(card) && !throughFog)) return;

  const { map, spaceAt, cornerOf } = spacesOf(scene);
  const fighters = fightersOn(scene, card);
  /** @type {(figure: Figure) => (Piece & {id: string, token: TokenDocument.Implementation})[]} */
  const pieceOf = (figure) => {
    const token = tokenOf(figure);
    if (token?.parent !== scene) return [];
    const size = /** @type {Piece["size"]} */ ([token.width, token.height].map(Math.ceil));
    return [{ id: figure.id, token, at: spaceAt(token), size, fixed: fighters.includes(token.id ?? "") }];
  };
  const { others, heroes, length } = card.track;
  const parts = partsOf(card).map(({ rows, foes }) => ({
    pursuers: foes.flatMap(pieceOf).map((piece) => ({ ...piece, place: others?.[piece.id] })),
    runners: rows.flatMap(({ place, ...row }) =>
      place === undefined ? [] : pieceOf(row).map((piece) => ({ ...piece, place })),
    ),
  }));
  const [pursuers, runners] = [parts.flatMap((part) => part.pursuers), parts.flatMap((part) => part.runners)];
  const pieces = [...pursuers, ...runners];
  for (const piece of pieces) piece.captor = pieces.find(({ id }) => id === card.captors?.[piece.id]);
  for (const fight of card.fights ?? []) {
    const [first, ...others] = fight.flatMap((who) => pieces.find(({ id }) => id === who) ?? []);
    if (first) first.fixed = true;
    for (const piece of others) piece.captor = first;
  }

  let course = courseOf(scene);
  if (course.chase !== card.chase) {
    const feet = scene.grid.distance * (/^m(et|$)/i.test(scene.grid.units) ? FEET_IN_A_METRE : 1);
    const { earlier = [], ...last } = course;
    // A gap is counted from the referee's side to the players, and so backward when the players are the ones behind.
    const chosen = scene.getFlag(ID, "heading") ?? "";
    const heading = heroes === "pursuers" && !others ? OPPOSITES[chosen] : chosen;
    const following = heroes === "pursuers" && others && pursuers.length;
    const [behind, ahead] = following ? [runners, pursuers] : [pursuers, runners];
    const runUp = -Math.min(0, ...Object.values(others ?? {}));
    const planned = planCourse(map, behind, ahead, runUp + length, card.track.feet / feet, heading);
    course = {
      ...planned,
      front: planned.front + Math.round(runUp * planned.step),
      chase: card.chase,
      earlier: [last, ...earlier].slice(0, MAX_EARLIER_COURSES),
    };
  }
  const tokens = pieces.map(({ token }) => token);
  if (tokens.some(({ id }) => !course.homes?.[id ?? ""])) {
    const homes = { ...Object.fromEntries(tokens.map(({ id, x, y }) => [id, { x, y }])), ...course.homes };
    await saveCourse(scene, { ...course, homes });
  }
  const spaces = layOut(map, course, parts);
  const moving = pieces.filter(({ fixed }) => !fixed);
  await Promise.all(moving.map((piece) => move(piece.token, cornerOf(spaces.get(piece) ?? piece.at))));
}

/**
 * @param {Card} card
 * @returns {{rows: Card["rows"], foes: Card["pursuers"]}[]} Who stands with whom. Anyone in no part joins the first.
 */
function partsOf({ track, rows, pursuers }) {
  const parts = track?.parts?.length ? track.parts : [{ who: [], foes: [] }];
  /** @type {(side: "who" | "foes", id: string) => number} */
  const indexOf = (side, id) => Math.max(0, parts.findIndex((part) => part[side].some((each) => each === id)));
  return parts.map((_, index) => ({
    rows: rows.filter(({ id }) => indexOf("who", id) === index),
    foes: pursuers.filter(({ id }) => indexOf("foes", id) === index),
  }));
}

/**
 * Puts every scene back as it was before these chases: its tokens, and the homes that it remembered.
 * @param {string[]} undone
 */
export async function undoCourses(undone) {
  for (const scene of game.scenes) {
    while (undone.includes(courseOf(scene).chase ?? "")) {
      const [last, ...earlier] = courseOf(scene).earlier ?? [];
      await sendTokensBack(scene);
      await saveCourse(scene, { ...last, earlier });
    }
  }
}

/**
 * @param {Scene.Implementation} scene
 * @returns {boolean} Whether a chase has moved its tokens, and they have not been sent back.
 */
export function tokensAreAway(scene) {
  return Object.keys(courseOf(scene).homes ?? {}).length > 0;
}

/**
 * Returns tokens at once to where they stood before the scene's last chase. One that fails to arrive keeps its home.
 * @param {Scene.Implementation} scene
 */
export async function sendTokensBack(scene) {
  const { homes = {}, ...course } = courseOf(scene);
  const stranded = await Promise.all(
    Object.entries(homes).map(async ([id, home]) => {
      const token = scene.tokens.get(id);
      return !token || (await move(token, home, "displace")) ? [] : [[id, home]];
    }),
  );
  await saveCourse(scene, { ...course, homes: Object.fromEntries(stranded.flat()) });
}

/**
 * @param {TokenDocument.Implementation} token
 * @param {Point} corner
 * @param {"displace"} [action] A displaced token passes nothing on the way, so it uncovers no fog there.
 * @returns {Promise<boolean>} Whether it arrived.
 */
async function move(token, corner, action) {
  const [x, y] = [Math.round(corner.x), Math.round(corner.y)];
  if (x === token.x && y === token.y) return true;
  // `ignoreTokens` is dnd5e's, which otherwise stops a token at any creature of another disposition.
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  return token.move({ x, y, ...(action && { action }) }, { constrainOptions, showRuler: false });
}

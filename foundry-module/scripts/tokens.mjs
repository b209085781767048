// The leading tab moves the tokens. Positions only show the chase; nothing is ever read back from them.
/** @import {Course, Piece} from "./course.mjs" */
/** @import {Card} from "./shared/types.mjs" */
/** @import {Point} from "./spaces.mjs" */
import { tokenOf } from "./cast.mjs";
import { layOut, planCourse } from "./course.mjs";
import { ID } from "./module.mjs";
import { spacesOf } from "./spaces.mjs";

const FEET_IN_A_METRE = 3.28;

/**
 * The course is kept on the scene, so that it holds still through the chase whichever tab leads.
 * @param {Scene.Implementation} scene
 * @returns {Course & {chase?: string, homes?: Record<string, Point>}} `homes` is where each token stood before.
 */
const courseOf = (scene) => JSON.parse(scene.getFlag(ID, "course") ?? "{}");

/** @param {Card} card */
export async function moveTokens(card) {
  const placed = card.rows.flatMap((row) => {
    const token = tokenOf(row);
    return token && row.place !== undefined ? { token, place: row.place } : [];
  });
  const scene = placed[0]?.token.parent;
  if (!scene || !card.track?.feet || !game.settings.get(ID, "moveTokens")) return;

  const { map, spaceAt, cornerOf } = spacesOf(scene);
  /** @type {(token: TokenDocument.Implementation) => Piece & {token: TokenDocument.Implementation}} */
  const piece = (token) => ({ token, at: spaceAt(token), size: [Math.ceil(token.width), Math.ceil(token.height)] });
  const pursuers = card.pursuers
    .flatMap((one) => tokenOf(one) ?? [])
    .filter(({ parent }) => parent === scene)
    .map(piece);
  const runners = placed.filter(({ token }) => token.parent === scene).map((one) => ({ ...one, ...piece(one.token) }));
  const tokens = [...pursuers, ...runners].map(({ token }) => token);

  let course = courseOf(scene);
  if (course.chase !== card.chase) {
    const feet = scene.grid.distance * (/^m(et|$)/i.test(scene.grid.units) ? FEET_IN_A_METRE : 1);
    const heading = scene.getFlag(ID, "heading");
    course = {
      chase: card.chase,
      ...planCourse(map, pursuers, runners, card.track.length, card.track.feet / feet, heading),
    };
  }
  if (tokens.some(({ id }) => !course.homes?.[id ?? ""])) {
    const homes = { ...Object.fromEntries(tokens.map(({ id, x, y }) => [id, { x, y }])), ...course.homes };
    await scene.setFlag(ID, "course", JSON.stringify({ ...course, homes }));
  }
  const spaces = layOut(map, course, pursuers, runners);
  await Promise.all(tokens.map((token, index) => move(token, cornerOf(spaces[index]))));
}

/** @returns {boolean} Whether a chase has moved tokens on the scene in view. */
export function tokensAreAway() {
  return Boolean(canvas.scene && courseOf(canvas.scene).homes);
}

export async function sendTokensBack() {
  const { scene } = canvas;
  if (!scene) return;
  const { homes = {}, ...course } = courseOf(scene);
  await Promise.all(scene.tokens.map((token) => homes[token.id ?? ""] && move(token, homes[token.id ?? ""])));
  await scene.setFlag(ID, "course", JSON.stringify(course));
}

/**
 * @param {TokenDocument.Implementation} token
 * @param {Point} corner
 */
async function move(token, corner) {
  const [x, y] = [Math.round(corner.x), Math.round(corner.y)];
  if (x === token.x && y === token.y) return;
  await token.move({ x, y }, { constrainOptions: { ignoreWalls: true, ignoreCost: true }, showRuler: false });
}

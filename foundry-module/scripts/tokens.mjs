// The leading tab moves the tokens. Positions only show the chase; nothing is ever read back from them.

/** @import {Course, Pair, Piece} from "./course.mjs" */
/** @import {Card} from "./shared/types.mjs" */
import { tokenOf } from "./cast.mjs";
import { layOut, planCourse } from "./course.mjs";
import { ID } from "./module.mjs";

/** @param {Card} card */
export async function moveTokens(card) {
  const placed = card.rows.flatMap((row) => {
    const token = tokenOf(row);
    return token && row.place !== undefined ? { token, place: row.place } : [];
  });
  const scene = placed[0]?.token.parent;
  if (!scene || !card.track?.feet || !game.settings.get(ID, "moveTokens")) return;

  const { sceneX, sceneY, sceneWidth, sceneHeight, size } = scene.dimensions;
  /** @type {Pair} */
  const map = [Math.floor(sceneWidth / size), Math.floor(sceneHeight / size)];
  /** @type {(token: TokenDocument.Implementation) => Piece & {token: TokenDocument.Implementation}} */
  const piece = (token) => ({
    token,
    at: [(token.x - sceneX) / size, (token.y - sceneY) / size],
    size: [Math.ceil(token.width), Math.ceil(token.height)],
  });
  const pursuers = card.pursuers
    .flatMap((one) => tokenOf(one) ?? [])
    .filter(({ parent }) => parent === scene)
    .map(piece);
  const runners = placed.filter(({ token }) => token.parent === scene).map((one) => ({ ...one, ...piece(one.token) }));

  // The course is kept on the scene, so that it holds still through the chase whichever tab leads.
  /** @type {Course & {chase?: string}} */
  let course = JSON.parse(scene.getFlag(ID, "course") ?? "{}");
  if (course.chase !== card.chase) {
    const trueStep = card.track.feet / scene.grid.distance;
    course = { chase: card.chase, ...planCourse(map, pursuers, runners, card.track.length, trueStep) };
    await scene.setFlag(ID, "course", JSON.stringify(course));
  }

  const spaces = layOut(map, course, pursuers, runners);
  const moves = [...pursuers, ...runners].map(({ token }, index) => {
    const [x, y] = [Math.round(sceneX + spaces[index][0] * size), Math.round(sceneY + spaces[index][1] * size)];
    if (x === token.x && y === token.y) return;
    return token.move({ x, y }, { constrainOptions: { ignoreWalls: true, ignoreCost: true }, showRuler: false });
  });
  await Promise.all(moves);
}

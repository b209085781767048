// The tokens and actors behind a chase's participants.

/** @typedef {{id: string, ref: string | null}} Figure */

/**
 * @param {Figure} figure
 * @returns {TokenDocument.Implementation | undefined}
 */
export function tokenOf({ ref }) {
  const [, sceneId, tokenId] = ref?.match(/^Scene\.(\w+)\.Token\.(\w+)$/) ?? [];
  return sceneId ? game.scenes.get(sceneId)?.tokens.get(tokenId) : undefined;
}

/**
 * The sheet behind a participant. A linked character's outlives its token.
 * @param {Figure} figure
 * @returns {Actor.Implementation | undefined}
 */
export function actorOf(figure) {
  return tokenOf(figure)?.actor ?? game.actors.get(figure.ref?.match(/^Actor\.(\w+)$/)?.[1] ?? figure.id);
}

/**
 * @param {User.Implementation} user
 * @param {Figure} figure
 * @returns {boolean}
 */
export function owns(user, figure) {
  return user.isGM || Boolean(actorOf(figure)?.testUserPermission(user, "OWNER"));
}

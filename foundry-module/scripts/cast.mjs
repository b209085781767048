// Foundry's tokens and actors, as plain facts for the service, and back again.

/** @import {Figure, Json} from "./shared/types.mjs" */

/** @returns {{tokens: Json[], party: Json[]}} */
export function selection() {
  const selected = canvas.tokens?.controlled ?? [];
  const tokens = [...new Set([...selected, ...game.user.targets])].map((token) => {
    const { document } = token;
    return {
      // A linked character keeps its id from scene to scene. Unlinked copies share an actor, so they cannot use its id.
      id: document.actorLink && document.actor ? document.actor.id : document.id,
      ref: document.uuid,
      name: document.name,
      image: document.texture.src,
      targeted: game.user.targets.has(token),
      hidden: document.hidden,
      hostile: document.disposition === CONST.TOKEN_DISPOSITIONS.HOSTILE,
      player_owned: document.actor?.hasPlayerOwner ?? false,
    };
  });
  const characters = new Set(game.users.contents.flatMap((user) => (!user.isGM && user.character) || []));
  const party = [...characters].map((actor) => {
    const token = canvas.scene?.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
    return { id: actor.id, ref: (token ?? actor).uuid, name: actor.name, image: actor.img, player_owned: true };
  });
  return { tokens, party };
}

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

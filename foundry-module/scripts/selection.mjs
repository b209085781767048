// The selected and targeted tokens, and the players' characters, as plain facts for the service.
/** @import {Json} from "./shared/types.mjs" */
import { portraitOf } from "./portraits.mjs";
import { askWants, sheetOf } from "./sheets.mjs";

/** @returns {Promise<{tokens: Json[], party: Json[], world: Json}>} */
export async function selection() {
  const { wants, world } = await askWants();
  /** @type {(actor: Actor.Implementation | null, image: string | null | undefined) => Promise<Json>} */
  const facts = async (actor, image) => ({
    image: image && image.length <= 2000 ? image : null,
    portrait: await portraitOf(image),
    actor: actor?.id,
    sheet: actor ? sheetOf(actor, wants) : undefined,
    player_owned: actor?.hasPlayerOwner ?? false,
  });
  const { HOSTILE, SECRET } = CONST.TOKEN_DISPOSITIONS;
  const tokens = [...new Set([...(canvas.tokens?.controlled ?? []), ...game.user.targets])].map(async (token) => {
    // The token's name and picture, and never the actor's, since the token may be a disguise.
    const { actor, actorLink, disposition, hidden, id, name, texture, uuid } = token.document;
    return {
      // A linked character keeps its id from scene to scene. Unlinked copies share an actor, so they cannot use its id.
      id: actorLink && actor ? actor.id : id,
      ref: uuid,
      name,
      targeted: game.user.targets.has(token),
      hidden: hidden || disposition === SECRET,
      hostile: disposition === HOSTILE,
      ...(await facts(actor, texture.src)),
    };
  });
  const characters = new Set(game.users.contents.flatMap((user) => (!user.isGM && user.character) || []));
  const party = [...characters].map(async (actor) => {
    const token = canvas.scene?.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
    return { id: actor.id, ref: (token ?? actor).uuid, name: actor.name, ...(await facts(actor, actor.img)) };
  });
  return { tokens: await Promise.all(tokens), party: await Promise.all(party), world };
}

// The selected and targeted tokens, and the players' characters, as plain facts for the service.
/** @import {Json} from "../shared/types.mjs" */
import { actorOf, tokenOf } from "./cast.mjs";
import { portraitOf } from "./portraits.mjs";
import { service } from "./service.mjs";
import { askWants, sheetReader } from "./sheets.mjs";

/** @typedef {{actor: Actor.Implementation | null, image?: string | null, facts: Json}} Candidate */

/** @type {(sheetOf: ReturnType<typeof sheetReader>) => (candidate: Candidate) => Promise<Json>} */
const describer = (sheetOf) => async ({ actor, image, facts }) => ({
  image: image && image.length <= 2000 ? image : null,
  portrait: await portraitOf(image),
  actor: actor?.id,
  sheet: actor ? sheetOf(actor) : undefined,
  player_owned: actor?.hasPlayerOwner ?? false,
  ...facts,
});

/**
 * Returns what the service needs of a fight's participants, for those whose token or actor still exists.
 * @param {import("../shared/types.mjs").Figure[]} figures
 * @returns {Promise<{tokens: Json[], world: Json}>}
 */
export async function fighters(figures) {
  const { wants, world } = await askWants();
  const candidates = figures.flatMap((figure) => {
    const [{ id, ref, name }, token, actor = null] = [figure, tokenOf(figure), actorOf(figure)];
    return token || actor ? { actor, image: token?.texture.src, facts: { id, ref, name } } : [];
  });
  return { tokens: await Promise.all(candidates.map(describer(sheetReader(wants)))), world };
}

/**
 * Returns what the service needs to draft a chase. The token of a group or a party stands for its members.
 * @returns {Promise<{tokens: Json[], party: Json[], world: Json}>}
 */
export async function selection() {
  const { wants, world } = await askWants();
  const sheetOf = sheetReader(wants);
  const describe = describer(sheetOf);
  const sheetValues = (/** @type {Candidate["actor"]} */ actor) => (actor ? sheetOf(actor).values : {});
  const chosen = [...new Set([...(canvas.tokens?.controlled ?? []), ...game.user.targets])].map(fromToken);
  const sheets = chosen.map(({ actor }) => ({ type: actor?.type ?? "base", values: sheetValues(actor) }));
  /** @type {import("../shared/replies.mjs").Members} */
  const { members } = await service.link.call("sheet-members", { world, sheets });
  const expanded = await Promise.all(members.map((names, at) => (names ? membersOf(chosen[at], names) : chosen[at])));
  // A member's own token may be selected too.
  const tokens = new Map(expanded.flat().map((one) => [one.facts.ref, one]));
  const characters = new Set(game.users.contents.flatMap((user) => (!user.isGM && user.character) || []));
  return {
    tokens: await Promise.all([...tokens.values()].map(describe)),
    party: await Promise.all([...characters].map(fromCharacter).map(describe)),
    world,
  };
}

/**
 * @param {Token.Implementation} token
 * @returns {Candidate} With the token's name and picture, and never the actor's, since the token may be a disguise.
 */
function fromToken(token) {
  const { HOSTILE, SECRET } = CONST.TOKEN_DISPOSITIONS;
  const { actor, actorLink, disposition, hidden, id, name, texture, uuid } = token.document;
  const facts = {
    // A linked character keeps its id from scene to scene. Unlinked copies share an actor, so they cannot use its id.
    id: actorLink && actor ? actor.id : id,
    ref: uuid,
    name,
    targeted: game.user.targets.has(token),
    hidden: hidden || disposition === SECRET,
    hostile: disposition === HOSTILE,
  };
  return { actor, image: texture.src, facts };
}

/**
 * @param {Actor.Implementation} actor
 * @returns {Candidate} With their token, if the scene in view has one.
 */
function fromCharacter(actor) {
  const token = canvas.scene?.tokens.find(({ actorLink, actorId }) => actorLink && actorId === actor.id);
  return { actor, image: actor.img, facts: { id: actor.id, ref: (token ?? actor).uuid, name: actor.name } };
}

/**
 * @param {Candidate} group
 * @param {string[]} names The id or UUID of each member's actor.
 * @returns {Promise<Candidate[]>} Those that still exist, each on the group's side.
 */
async function membersOf(group, names) {
  const found = await Promise.all(names.map((name) => game.actors.get(name) ?? foundry.utils.fromUuid(name)));
  return /** @type {Actor.Implementation[]} */ (found.filter(Boolean)).map((actor, index) => {
    const member = fromCharacter(actor);
    // Three goblins share one actor, which is only their pattern and must never be written to.
    const id = `${group.facts.ref.split(".").at(-1)}-${index + 1}`;
    const creature = actor.hasPlayerOwner ? {} : { id, ref: `${group.facts.ref}.Member.${id}` };
    return { ...member, facts: { ...group.facts, ...member.facts, ...creature } };
  });
}

// Hands a chase's fight over to Foundry's combat tracker. The service says who is in it.
/** @import {Card, Figure} from "../shared/types.mjs" */
import { tokenOf } from "./cast.mjs";
import { ID } from "./module.mjs";

/**
 * What a scene remembers of one chase's fights. The lists hold tokens' ids. Version 1 had only `chase` and `tokens`.
 * @typedef {object} Handed
 * @property {string[]} tokens All that the chase handed over.
 * @property {string[]} turned Those that were handed over because they turned to fight.
 * @property {string[]} added Those of them that were not in the combat already.
 * @property {string | null} made The id of the combat, if it was created for them.
 */

/**
 * @param {Scene.Implementation} scene
 * @param {string} chase
 * @returns {Handed}
 */
function handedOn(scene, chase) {
  const saved = JSON.parse(scene.getFlag(ID, "fighters") ?? "{}");
  return { tokens: [], turned: [], added: [], made: null, ...(saved.chase === chase && saved) };
}

/** @type {(scene: Scene.Implementation, chase: string, handed: Handed) => Promise<unknown>} */
const remember = (scene, chase, handed) =>
  scene.setFlag(ID, "fighters", JSON.stringify({ ...handed, version: 2, chase }));

/**
 * @param {Scene.Implementation} scene
 * @returns {Combat.Implementation | undefined} The active one. A new one has no scene, and so serves for any.
 */
function combatOn(scene) {
  return game.combats.find((each) => each.active && (each.scene ?? scene) === scene);
}

/** @type {(scene: Scene.Implementation, id: string | null) => Combatant.Implementation | undefined} */
const combatantOf = (scene, id) => combatOn(scene)?.combatants.find(({ tokenId }) => tokenId === id);

/** @type {(card: Card) => Figure[]} Those who have turned to fight, of both sides. */
const turnedIn = ({ rows, pursuers, fights = [] }) =>
  [...rows, ...pursuers].filter(({ id }) => fights.flat().includes(id));

/** @type {(figures: Figure[]) => string[]} */
const tokenIds = (figures) => figures.flatMap((figure) => tokenOf(figure)?.id ?? []);

/**
 * @param {Scene.Implementation} scene
 * @param {Card} card
 * @returns {string[]} The ids of the tokens that its chase handed over, and that are still fighting or in the combat.
 */
export function fightersOn(scene, card) {
  const fighting = tokenIds(turnedIn(card));
  return handedOn(scene, card.chase).tokens.filter((id) => fighting.includes(id) || combatantOf(scene, id));
}

/**
 * @param {Figure} figure
 * @returns {boolean} Whether the tracker or the token marks them as defeated.
 */
export function isDefeated(figure) {
  const token = tokenOf(figure);
  const marked = token?.parent && combatantOf(token.parent, token.id)?.defeated;
  return Boolean(marked || token?.hasStatusEffect(CONFIG.specialStatusEffects.DEFEATED));
}

/**
 * @param {Figure[]} figures
 * @returns {boolean} Whether any of them has a token that is not in the combat.
 */
export function needCombat(figures) {
  return figures.map(tokenOf).some((token) => token?.parent && !combatantOf(token.parent, token.id));
}

/**
 * Puts these participants' tokens into the active combat, which it creates if need be, and shows the tracker.
 * Tokens that are in it already are left as they are.
 * @param {Figure[]} figures
 * @param {string} chase
 * @param {{turned?: boolean}} [options] They have `turned` to fight, which an undo takes back.
 */
export async function startCombat(figures, chase, { turned = false } = {}) {
  const tokens = figures.flatMap((figure) => tokenOf(figure) ?? []);
  const scene = tokens[0]?.parent;
  if (!scene) return;
  const [open, handed] = [combatOn(scene), handedOn(scene, chase)];
  const combat = open ?? (await Combat.create({ scene: scene.id, active: true }));
  if (!combat) return;
  const fresh = tokens.filter(({ id }) => !combat.combatants.some(({ tokenId }) => tokenId === id));
  await combat.createEmbeddedDocuments(
    "Combatant",
    fresh.map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent?.id, actorId, hidden })),
  );
  handed.tokens = [...new Set([...handed.tokens, ...tokenIds(figures)])];
  if (turned) {
    handed.turned.push(...tokenIds(figures));
    handed.added.push(...fresh.flatMap(({ id }) => id ?? []));
    if (!open) handed.made = combat.id;
  }
  await remember(scene, chase, handed);
  ui.sidebar?.changeTab("combat", "primary");
  ui.sidebar?.expand();
}

/**
 * Starts a combat for those who have turned to fight. Each goes in once, so the referee can take them out for good.
 * @param {Card} card
 */
export async function joinFights(card) {
  const isNew = (/** @type {Figure} */ figure) => {
    const token = tokenOf(figure);
    return token?.parent && !handedOn(token.parent, card.chase).turned.includes(token.id ?? "");
  };
  await startCombat(turnedIn(card).filter(isNew), card.chase, { turned: true });
}

/**
 * Takes out of the combat those who are back in the chase, and deletes one that was made for them and is left empty.
 * @param {Card} card
 */
export async function leaveFights(card) {
  const fighting = tokenIds(turnedIn(card));
  for (const scene of game.scenes) {
    const handed = handedOn(scene, card.chase);
    const back = handed.turned.filter((id) => !fighting.includes(id));
    if (!back.length) continue;
    const combat = combatOn(scene);
    const leaving = back.flatMap((id) => (handed.added.includes(id) && combatantOf(scene, id)?.id) || []);
    if (combat?.id === handed.made && combat.combatants.contents.length === leaving.length) await combat.delete();
    else if (leaving.length) await combat?.deleteEmbeddedDocuments("Combatant", leaving);
    const staying = (/** @type {string[]} */ ids) => ids.filter((id) => !back.includes(id));
    const [tokens, turned, added] = [handed.tokens, handed.turned, handed.added].map(staying);
    await remember(scene, card.chase, { ...handed, tokens, turned, added });
  }
}

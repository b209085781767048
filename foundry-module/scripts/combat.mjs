// Hands a chase's fight over to Foundry's combat tracker. The service says who is in it.
import { tokenOf } from "./cast.mjs";
import { ID } from "./module.mjs";

/**
 * @param {Scene.Implementation} scene
 * @returns {Combat.Implementation | undefined} The active one. A new one has no scene, and so serves for any.
 */
function combatOn(scene) {
  return game.combats.find((each) => each.active && (each.scene ?? scene) === scene);
}

/**
 * @param {Scene.Implementation} scene
 * @param {string} chase
 * @returns {string[]} The ids of the tokens that this chase handed over, and that are still in the combat.
 */
export function fightersOn(scene, chase) {
  const handed = JSON.parse(scene.getFlag(ID, "fighters") ?? "{}");
  const inCombat = (/** @type {string} */ id) => combatOn(scene)?.combatants.some(({ tokenId }) => tokenId === id);
  return handed.chase === chase ? handed.tokens.filter(inCombat) : [];
}

/**
 * Puts these participants' tokens into the active combat, which it creates if need be, and shows the tracker.
 * Tokens that are in it already are left as they are.
 * @param {import("../shared/types.mjs").Figure[]} figures
 * @param {string} chase
 */
export async function startCombat(figures, chase) {
  const tokens = figures.flatMap((figure) => tokenOf(figure) ?? []);
  const scene = tokens[0]?.parent;
  if (!scene) return;
  const combat = combatOn(scene) ?? (await Combat.create({ scene: scene.id, active: true }));
  if (!combat) return;
  const fresh = tokens.filter(({ id }) => !combat.combatants.some(({ tokenId }) => tokenId === id));
  await combat.createEmbeddedDocuments(
    "Combatant",
    fresh.map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent?.id, actorId, hidden })),
  );
  const handed = [...new Set([...fightersOn(scene, chase), ...tokens.map(({ id }) => id)])];
  await scene.setFlag(ID, "fighters", JSON.stringify({ version: 1, chase, tokens: handed }));
  ui.sidebar?.changeTab("combat", "primary");
  ui.sidebar?.expand();
}

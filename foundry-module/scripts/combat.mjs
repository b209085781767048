// Hands a chase's fight over to Foundry's combat tracker. The service says who is in it.
import { tokenOf } from "./cast.mjs";

/**
 * Puts these participants' tokens into their scene's active combat, which it creates if need be, and shows the tracker.
 * Tokens that are in it already are left as they are.
 * @param {import("./shared/types.mjs").Figure[]} figures
 */
export async function startCombat(figures) {
  const tokens = figures.flatMap((figure) => tokenOf(figure) ?? []);
  const scene = tokens[0]?.parent;
  if (!scene) return;
  const combat =
    game.combats.find((each) => each.active && each.scene === scene) ??
    (await Combat.create({ scene: scene.id, active: true }));
  if (!combat) return;
  const fresh = tokens.filter(({ id }) => !combat.combatants.some(({ tokenId }) => tokenId === id));
  await combat.createEmbeddedDocuments(
    "Combatant",
    fresh.map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent?.id, actorId, hidden })),
  );
  ui.sidebar?.changeTab("combat", "primary");
  ui.sidebar?.expand();
}

import { ID, warn } from "./module.mjs";
import { tr } from "../shared/language.mjs";

/** Puts the Start Pursuit macro on this referee's hotbar, once only, so that one who takes it off is not pestered. */
export async function offerMacro() {
  if (game.user.getFlag(ID, "macroOffered")) return;
  await game.user.setFlag(ID, "macroOffered", true);
  const macro =
    game.macros.find((each) => each.getFlag(ID, "start")) ??
    (await Macro.create({
      name: tr("Start Pursuit"),
      type: "script",
      command: `game.modules.get("${ID}").api.start();`,
      img: `modules/${ID}/icon.svg`,
      flags: { [ID]: { start: true } },
    }));
  try {
    if (macro) await game.user.assignHotbarMacro(macro);
  } catch {
    warn(tr("Your hotbar is full. You will find Start Pursuit in the Macros directory."));
  }
}

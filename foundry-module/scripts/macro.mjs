import { ID, say, warn } from "./module.mjs";

/** Offered once to each referee, so one who takes it off the hotbar is not pestered. */
export async function offerMacro() {
  if (game.user.getFlag(ID, "macroOffered")) return;
  await game.user.setFlag(ID, "macroOffered", true);
  const macro =
    game.macros.find((each) => each.getFlag(ID, "start")) ??
    (await Macro.create({
      name: say("Start.Title"),
      type: "script",
      command: `game.modules.get("${ID}").api.start();`,
      img: `modules/${ID}/icon.svg`,
      flags: { [ID]: { start: true } },
    }));
  try {
    if (macro) await game.user.assignHotbarMacro(macro);
  } catch {
    warn(say("HotbarFull"));
  }
}

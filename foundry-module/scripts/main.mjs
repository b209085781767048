import { drawBadge, refreshBadges } from "./badges.mjs";
import { addButtons, newestCard } from "./chat.mjs";
import { lead } from "./lead.mjs";
import { offerMacro } from "./macro.mjs";
import { ID, say } from "./module.mjs";
import { listen } from "./relay.mjs";
import { service } from "./service.mjs";
import { DeskMenu, openDesk, refreshDesk } from "./windows/desk.mjs";
import { start } from "./windows/start.mjs";

Hooks.once("init", () => {
  // Only a client setting is private: players can read every world and user setting.
  game.settings.register(ID, "pairing", { scope: "client", config: false, type: String, default: "" });
  game.settings.register(ID, "moveTokens", {
    name: "PURSUIT.MoveTokens.Name",
    hint: "PURSUIT.MoveTokens.Hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  game.settings.registerMenu(ID, "desk", {
    name: "PURSUIT.Desk.Title",
    label: "PURSUIT.Desk.Open",
    hint: "PURSUIT.Desk.Hint",
    icon: "fa-solid fa-person-running",
    type: DeskMenu,
    restricted: true,
  });
  game.modules.get(ID).api = { start };
});

Hooks.once("ready", async () => {
  listen();
  refreshBadges();
  if (!game.user.isGM) return;
  service.onUpdate.push(lead, refreshDesk);
  service.onState.push(warnWhileDown, refreshDesk);
  await Promise.all([offerMacro(), service.connect()]);
  if (service.latest?.view.cards.at(-1)?.live) await openDesk();
});

Hooks.on("renderChatMessageHTML", addButtons);
Hooks.on("createChatMessage", refreshBadges);
Hooks.on("updateChatMessage", refreshBadges);
Hooks.on("deleteChatMessage", refreshBadges);
Hooks.on("refreshToken", drawBadge);

/** @type {ReturnType<typeof ui.notifications.warn> | undefined} */
let warning;

/** Only during a chase: on other nights the service is simply off. */
function warnWhileDown() {
  if (warning) ui.notifications.remove(warning);
  const wanted = service.state !== "up" && newestCard()?.live;
  warning = wanted ? ui.notifications.warn(say(`Link.${service.state}`), { permanent: true }) : undefined;
}

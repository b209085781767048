import { accounts, reviewSheets } from "./accounts.mjs";
import { drawBadge, refreshBadges } from "./badges.mjs";
import { addButtons, followCard, newestCard } from "./chat.mjs";
import { mismatch } from "./diagnosis.mjs";
import { addSceneControl, api, onChatCommand } from "./entrances.mjs";
import { lead } from "./lead.mjs";
import { offerMacro } from "./macro.mjs";
import { ID, say, warn } from "./module.mjs";
import { listen } from "./relay.mjs";
import { service } from "./service.mjs";
import { DeskMenu, openDesk, refreshDesk } from "./windows/desk.mjs";
import { refreshRound } from "./windows/round.mjs";

const SHEET_HOOKS = /** @type {const} */ ([
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
]);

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
  game.modules.get(ID).api = api;
});

Hooks.once("ready", async () => {
  listen();
  refreshFromChat();
  if (!game.user.isGM) return;
  service.onUpdate.push(lead, refreshDesk, warnOfMismatch);
  accounts.onChange = refreshDesk;
  for (const hook of SHEET_HOOKS) Hooks.on(hook, reviewSheets);
  service.onState.push(warnWhileDown, refreshDesk);
  await Promise.all([offerMacro(), service.connect()]);
  if (service.latest?.view.cards.at(-1)?.live) await openDesk();
});

Hooks.on("renderChatMessageHTML", addButtons);
Hooks.on("createChatMessage", onMessage);
Hooks.on("updateChatMessage", onMessage);
Hooks.on("deleteChatMessage", refreshFromChat);
Hooks.on("chatMessage", onChatCommand);
Hooks.on("getSceneControlButtons", addSceneControl);
Hooks.on("refreshToken", drawBadge);

function refreshFromChat() {
  refreshBadges();
  refreshRound();
}

/** @param {ChatMessage.Implementation} message */
function onMessage(message) {
  refreshFromChat();
  followCard(message);
}

/** @param {import("./shared/types.mjs").Update} update */
function warnOfMismatch({ welcome }) {
  const advice = mismatch(welcome?.version);
  if (advice) warn(advice);
}

/** @type {ReturnType<typeof ui.notifications.warn> | undefined} */
let warning;

/** Only during a chase: on other nights the service is simply off. */
function warnWhileDown() {
  if (warning) ui.notifications.remove(warning);
  const wanted = service.state !== "up" && newestCard()?.live;
  warning = wanted ? ui.notifications.warn(say(`Link.${service.state}`), { permanent: true }) : undefined;
}

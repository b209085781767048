import { reviewSheets, sheetSync } from "./sheet-sync.mjs";
import { drawBadge, refreshBadges } from "./badges.mjs";
import { addButtons, cardOf, followCard, newestCard, redrawLiveCards } from "./chat.mjs";
import { versionMismatch } from "./diagnosis.mjs";
import { addSceneControls, api, onChatCommand } from "./entry-points.mjs";
import { leader, restoreLiveCard, showUpdate } from "./leader.mjs";
import { offerMacro } from "./macro.mjs";
import { foundryKey, ID, LINK_WORDS, warn } from "./module.mjs";
import { listenForClicks } from "./relay.mjs";
import { service } from "./service.mjs";
import { refreshStrip, watchStrip } from "./strip.mjs";
import { tableWords } from "./table-words.mjs";
import { RefereeMenu, openRefereeWindow, refereeDesk, refreshRefereeWindow } from "./windows/referee.mjs";
import { keepClearOfStrip, refreshRound } from "./windows/round.mjs";
import { openDraft } from "./windows/start.mjs";
import { showIdeas } from "../shared/ideas.mjs";
import { tr, trLater } from "../shared/language.mjs";

const SHEET_HOOKS = /** @type {const} */ ([
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
]);

const SIDEBAR_HOOKS = /** @type {const} */ (["collapseSidebar", "changeSidebarTab", "renderChatLog", "closeChatLog"]);

Hooks.once("init", () => {
  // Only a client setting is private: players can read every world and user setting.
  for (const name of /** @type {const} */ (["pairings", "pairing"])) {
    game.settings.register(ID, name, { scope: "client", config: false, type: String, default: "", onChange: redraw });
  }
  game.settings.register(ID, "moveTokens", {
    name: foundryKey(trLater("Move tokens")),
    hint: foundryKey(trLater("Line tokens up to show the gaps in a chase. Turn it off to move them yourself.")),
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  game.settings.register(ID, "showStrip", {
    name: foundryKey(trLater("Show the chase strip")),
    hint: foundryKey(trLater("Draw the chase over the foot of the map, in this browser.")),
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
    onChange: refreshStrip,
  });
  game.settings.registerMenu(ID, "desk", {
    name: foundryKey(trLater("Pursuit: referee's window")),
    label: foundryKey(trLater("Open")),
    hint: foundryKey(trLater("The secrets, your buttons, pairing and the overlay's link.")),
    icon: "fa-solid fa-person-running",
    type: RefereeMenu,
    restricted: true,
  });
  game.modules.get(ID).api = api;
});

Hooks.once("ready", async () => {
  listenForClicks();
  watchStrip(keepClearOfStrip);
  refreshFromChat();
  if (!game.user.isGM) return;
  service.onUpdate.push(showUpdate, refreshRefereeWindow, warnOfMismatch, ({ events }) => showIdeas(events));
  sheetSync.onChange = refreshRefereeWindow;
  for (const hook of SHEET_HOOKS) Hooks.on(hook, reviewSheets);
  leader.onChange = refreshRefereeWindow;
  refereeDesk.runAgain = openDraft;
  service.onState.push(warnWhileDown, refreshRefereeWindow);
  await Promise.all([offerMacro(), service.connect()]);
  if (service.latest?.view.cards.at(-1)?.live) await openRefereeWindow();
});

tableWords.onLoad = () => void (game.ready ? redraw() : Hooks.once("ready", redraw));
Hooks.on("renderChatMessageHTML", addButtons);
Hooks.on("createChatMessage", onMessage);
Hooks.on("updateChatMessage", onMessage);
Hooks.on("deleteChatMessage", (message) => {
  refreshFromChat();
  if (cardOf(message)?.live) restoreLiveCard();
});
for (const hook of SIDEBAR_HOOKS) Hooks.on(hook, () => game.ready && refreshRound());
Hooks.on("updateScene", refreshRefereeWindow);
Hooks.on("canvasReady", refreshRefereeWindow);
Hooks.on("chatMessage", onChatCommand);
Hooks.on("getSceneControlButtons", addSceneControls);
Hooks.on("refreshToken", drawBadge);

/** Redraws all that every tab draws from the newest card. */
function refreshFromChat() {
  refreshBadges();
  refreshRound();
  refreshStrip();
}

/** For when a card looks different here: its words have loaded, or pairing has given a GM the referee's buttons. */
function redraw() {
  redrawLiveCards();
  refreshFromChat();
}

/** @param {ChatMessage.Implementation} message */
function onMessage(message) {
  refreshFromChat();
  followCard(message);
}

/** @param {import("../shared/types.mjs").Update} update */
function warnOfMismatch({ welcome }) {
  const advice = versionMismatch(welcome?.version);
  if (advice) warn(advice);
}

/** @type {ReturnType<typeof ui.notifications.warn> | undefined} */
let warning;

/** Keeps a warning up while the link is down during a chase. On other nights the service is simply off. */
function warnWhileDown() {
  if (warning) ui.notifications.remove(warning);
  const wanted = service.state !== "up" && newestCard()?.live;
  warning = wanted ? ui.notifications.warn(tr(LINK_WORDS[service.state]), { permanent: true }) : undefined;
}

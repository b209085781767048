// The Foundry tab: installing the module, pairing, and which worlds are connected.
/** @import {Foundry, Installation} from "../../foundry/shared/replies.mjs" */
/** @import {Json} from "../../foundry/shared/types.mjs" */
import { button, el } from "../../foundry/shared/dom.mjs";
import { drawField, drawForm } from "../../foundry/shared/form.mjs";
import { tr, trAs, trLater } from "../../foundry/shared/language.mjs";
import { address, attempt, dateAndTime, explain, notify, redraw } from "../page.mjs";
import { drawSection, link, refreshTab } from "./desk.mjs";
import { askHost, drawAsHost } from "./host.mjs";
import { copy, drawListRow, drawRevoke, namedAfter } from "./links.mjs";

const WATCH_MS = 1_000;
const INSTALL = { missing: trLater("Install the module"), different: trLater("Update the module") };
const TURN_ON = trLater(
  "Start or restart Foundry, and open your world. Under Game Settings, Manage Modules, tick Pursuit.",
);
const UNUSUAL = trLater(
  "This is not Pursuit's usual address. A world that was paired at another address must pair again.",
);
const FORGE = [
  trLater("On The Forge, open Games Configuration, and click Summon Import Wizard under Table Tools."),
  trLater("Turn off “Install found packages from the Bazaar”."),
  trLater("Choose ZIP File and the zip, click Analyze, and finish the import."),
  trLater("Stop and start your Forge server."),
];
const OTHER_HOST = [
  trLater("In your host's file manager, open Data, then modules, and make a folder named pursuit-relay."),
  trLater("Unpack the zip into that folder, so that module.json is directly inside it."),
  trLater("Restart your Foundry server."),
];

const pairing = el("div", { class: "pursuit-stack", tabindex: -1 });
const worlds = el("div", { class: "pursuit-stack", role: "status" });
const browsers = el("div", { class: "pursuit-stack", tabindex: -1 });
/** @type {Foundry | undefined} */
let shown;
/** A code is on show because it was asked for. That lasts until it is used, or the tab is left. */
let asked = false;

setInterval(() => pairing.isConnected && !document.hidden && refresh().catch(() => undefined), WATCH_MS);

/** @returns {Promise<HTMLElement[]>} */
export async function foundryTab() {
  asked &&= pairing.isConnected;
  shown = undefined;
  const hosted = drawHosted();
  const install = (/** @type {Installation} */ found) => {
    hosted.toggleAttribute("open", found.state === "no_foundry");
    return drawInstall(found);
  };
  const [installing] = await Promise.all([drawAsHost("host/module", install), refresh()]);
  return [
    el(
      "div",
      { class: "pursuit-stack" },
      drawSection(tr("1. Put the module in Foundry"), ...installing, hosted),
      drawSection(tr("2. Turn it on"), el("p", {}, tr(TURN_ON))),
      drawSection(tr("3. Pair"), pairing),
    ),
    el(
      "div",
      { class: "pursuit-stack" },
      drawSection(tr("Connected worlds"), worlds),
      drawSection(tr("Paired browsers"), browsers),
    ),
  ];
}

/**
 * Draws again whatever has changed in Foundry.
 * @returns {Promise<void>}
 */
async function refresh() {
  const wanted = asked;
  /** @type {Foundry} */
  const now = await link.call("foundry", { address, code: wanted });
  if (wanted !== asked || JSON.stringify(now) === JSON.stringify(shown)) return;
  if (asked && shown && now.paired > shown.paired) {
    asked = false;
    return refresh();
  }
  shown = now;
  redraw(pairing, ...drawPairing(now));
  redraw(worlds, ...drawWorlds(now.worlds));
  redraw(browsers, ...drawBrowsers((await link.call("keys")).keys));
}

/**
 * @param {Installation} installation
 * @returns {(HTMLElement | false)[]}
 */
function drawInstall({ state, text }) {
  /** @type {{folder?: string}} */
  const typed = {};
  const install = async (/** @type {Json} */ body) => {
    await askHost("POST", "host/module", body);
    notify(tr("Installed. If Foundry is open, restart it."));
    refreshTab();
  };
  const label = state === "missing" || state === "different" ? tr(INSTALL[state]) : "";
  const help = el("p", {}, tr("On Foundry's setup screen, click the cogs, and copy its User Data Path."));
  const folder = drawField({ path: ["folder"], kind: "text", label: tr("User Data Path") }, typed);
  const installThere = () => install({ folder: typed.folder ?? "" });
  const elsewhere = drawForm(tr("Install it there"), installThere, explain, help, folder);
  return [
    el("p", { class: state === "current" && "done" }, text),
    Boolean(label) && button({ class: "primary" }, () => attempt(() => install({})), label),
    drawFold(tr("Foundry keeps its data somewhere else"), elsewhere),
  ];
}

/** @returns {HTMLElement} */
function drawHosted() {
  const steps = (/** @type {string[]} */ lines) => el("ol", {}, ...lines.map((line) => el("li", {}, tr(line))));
  return drawFold(
    tr("My game is on The Forge, or another host"),
    el("p", {}, tr("Pursuit stays on this computer, and only its module goes to your host.")),
    el("a", { class: "primary", href: `${address}/foundry/pursuit-relay.zip` }, tr("Download the module's zip")),
    el("h3", {}, "The Forge"),
    steps(FORGE),
    el("h3", {}, tr("Another host")),
    steps(OTHER_HOST),
    el("p", {}, tr("Referee from Chrome, Edge or Firefox on this computer. Allow local network access if it asks.")),
  );
}

/**
 * @param {string} title
 * @param {...HTMLElement} parts
 * @returns {HTMLElement}
 */
function drawFold(title, ...parts) {
  return el("details", {}, el("summary", {}, title), el("div", { class: "pursuit-stack" }, ...parts));
}

/**
 * @param {Foundry} foundry
 * @returns {(HTMLElement | false)[]}
 */
function drawPairing({ address: given, usual, code }) {
  const ask = () => {
    asked = true;
    return attempt(refresh);
  };
  const help = tr("In Foundry, click Start Pursuit on your hotbar, and give it these. Players need no code.");
  const row = (/** @type {string} */ label, /** @type {string} */ value, /** @type {Json} */ attributes) =>
    el(
      "div",
      { class: "given", ...attributes },
      el("span", {}, label),
      el("code", {}, value),
      namedAfter(label, button({}, () => copy(value, tr("Copied.")), trAs("to the clipboard", "Copy"))),
    );
  const warning = !usual && el("p", { class: "pursuit-note" }, tr(UNUSUAL));
  const where = [el("p", {}, help), row(tr("Address"), given, {}), warning];
  if (!code) return [...where, button({}, ask, tr("Show a pairing code"))];
  return [
    ...where,
    row(tr("Pairing code"), code, { "data-secret": "" }),
    el("p", { class: "veil" }, tr("Turn off Hide secrets to see the pairing code.")),
    el("p", { class: "pursuit-note" }, tr("The code works once, and makes whoever types it a referee.")),
  ];
}

/**
 * @param {string[]} titles
 * @returns {HTMLElement[]}
 */
function drawWorlds(titles) {
  if (!titles.length) return [el("p", {}, tr("None is connected now."))];
  return [
    ...titles.map((title) => el("p", { class: "done", dir: "auto" }, title)),
    el("p", {}, tr("In Foundry, select the tokens of both sides, and click Start Pursuit.")),
  ];
}

/**
 * @param {Json[]} keys
 * @returns {HTMLElement[]}
 */
function drawBrowsers(keys) {
  // The oldest was made with the table, and no browser paired to get it.
  const [own, ...paired] = keys.filter(({ role }) => role === "referee");
  const rows = paired.map(drawPaired);
  const revoke = drawRevoke(({ id }) => id === own.id, tr("Any console that was opened with it will have to pair."));
  if (own.key !== link.key) rows.push(drawListRow(tr("The link that Pursuit opens"), revoke));
  return [rows.length ? el("ul", { class: "rows" }, ...rows) : el("p", {}, tr("None yet."))];
}

/**
 * @param {Json} key
 * @returns {HTMLElement}
 */
function drawPaired({ id, made, key }) {
  if (key === link.key) return drawListRow(tr("This console"));
  const revoke = drawRevoke((each) => each.id === id, tr("That browser will have to pair again."));
  return drawListRow(tr("Paired {when}", { when: dateAndTime(made * 1000) }), revoke);
}

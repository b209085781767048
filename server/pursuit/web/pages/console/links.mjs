// The Players tab: a link for each player, and letting phones in. No key is drawn until it is asked for.
/** @import {Phones} from "../../foundry/shared/replies.mjs" */
/** @import {Json} from "../../foundry/shared/types.mjs" */
import { button, el } from "../../foundry/shared/dom.mjs";
import { tr } from "../../foundry/shared/language.mjs";
import { address, attempt, notify, part } from "../page.mjs";
import { askFirst, closeDialog, desk, drawSection, link, openDialog, refreshTab } from "./desk.mjs";
import { askHost, drawAsHost } from "./host.mjs";

/** @returns {Promise<HTMLElement[]>} */
export async function linksTab() {
  const [{ players, reachable }, phones] = await Promise.all([
    link.call("players", { address }),
    drawAsHost("host/phones", drawPhones),
  ]);
  return [
    drawSection(
      tr("Players' links"),
      el("p", {}, tr("A link opens one runner's buttons, on a phone or any browser. It lasts from week to week.")),
      drawWarning(reachable),
      players.length
        ? el("ul", { class: "rows" }, ...players.map((/** @type {Json} */ each) => drawPlayer(each, reachable)))
        : el("p", { class: "pursuit-note" }, tr("Start a chase or save a party, and its runners will be listed here.")),
    ),
    drawSection(tr("Phones"), ...phones),
  ];
}

const drawWarning = (/** @type {boolean} */ reachable) =>
  !reachable && el("p", { class: "pursuit-note" }, tr("Phones cannot reach this computer until you let them in."));

// Another browser tab may have moved the switch.
document.addEventListener("visibilitychange", () => !document.hidden && part("#phones") && refreshTab());

/**
 * @param {Phones} phones
 * @returns {(HTMLElement | false)[]}
 */
function drawPhones({ on, switchable, text }) {
  const toggle = el("input", { id: "phones", type: "checkbox", role: "switch", checked: on });
  toggle.addEventListener("change", async () => {
    await attempt(() => askHost("POST", "host/phones", { on: toggle.checked }));
    await desk.openTab("players");
    document.getElementById(toggle.id)?.focus();
  });
  return [
    switchable && el("label", { class: "switch" }, toggle, tr("Let phones in")),
    el("p", {}, text),
    switchable && el("p", { class: "pursuit-note" }, tr("Use a network that you trust. The traffic is not encrypted.")),
  ];
}

/**
 * @param {string} name
 * @param {HTMLElement} control
 * @returns {HTMLElement} The control, which now tells screen readers what it acts on.
 */
export function namedAfter(name, control) {
  control.ariaLabel = tr("{action}: {name}", { action: control.textContent ?? "", name });
  return control;
}

/**
 * Draws a list's row. Each control is named after it.
 * @param {string} label
 * @param {...(HTMLElement | false)} controls
 * @returns {HTMLElement}
 */
export function drawListRow(label, ...controls) {
  return el("li", {}, el("span", {}, label), ...controls.map((control) => control && namedAfter(label, control)));
}

/**
 * Copies a link to the clipboard without showing it.
 * @param {string} url
 * @param {string} [done] What to say then.
 * @returns {Promise<void>}
 */
export async function copy(url, done = tr("Copied. It holds a key, so keep it off your stream.")) {
  try {
    await navigator.clipboard.writeText(url);
    notify(done);
  } catch {
    // A page that is not on https or this computer has no clipboard.
    const reveal = el("details", {}, el("summary", {}, tr("Show the link")), el("code", {}, url));
    openDialog(tr("Copy it by hand"), el("p", {}, tr("This browser does not let the page copy.")), reveal);
  }
}

/**
 * Draws a button that revokes keys, after asking. They are looked up then, since another console may have made more.
 * @param {(key: Json) => boolean} chosen
 * @param {string} result What revoking will mean.
 * @returns {HTMLElement}
 */
export function drawRevoke(chosen, result) {
  const revoke = async () => {
    const live = (await link.call("keys")).keys.filter(chosen);
    for (const { id } of live) await link.call("revoke", { id });
    closeDialog();
    notify(live.length ? tr("Revoked.") : tr("There was no link to revoke."));
    refreshTab();
  };
  return button({}, () => askFirst(tr("Revoke this key?"), result, tr("Yes, revoke it"), revoke), tr("Revoke"));
}

/**
 * @param {Json} player
 * @param {boolean} reachable
 * @returns {HTMLElement}
 */
function drawPlayer({ who, name }, reachable) {
  const fetchLink = () => link.call("player-link", { who, address });
  const show = async () => {
    const { url, qr } = await fetchLink();
    const picture = el("img", { class: "qr", src: qr, alt: tr("The QR code for {name}", { name }) });
    openDialog(name, drawWarning(reachable), picture, el("code", {}, url));
  };
  const theirs = (/** @type {Json} */ key) => key.role === "player" && JSON.stringify(key.who) === JSON.stringify(who);
  return drawListRow(
    name,
    drawRevoke(theirs, tr("{name}'s link stops working at once. You can then hand out a new one.", { name })),
    button({}, () => attempt(async () => copy((await fetchLink()).url)), tr("Copy link")),
    button({}, () => attempt(show), tr("Show QR code")),
  );
}

// The Players tab: a link for each player, and the browsers that referee. No key is drawn until it is asked for.
/** @import {Json} from "../../foundry/shared/types.mjs" */
import { button, el } from "../../foundry/shared/dom.mjs";
import { address, attempt, notify } from "../page.mjs";
import { closeDialog, drawSection, link, openDialog, refreshTab } from "./desk.mjs";

/** @returns {Promise<HTMLElement[]>} */
export async function linksTab() {
  const [{ players, reachable }, { keys }] = await Promise.all([link.call("players", { address }), link.call("keys")]);
  const advice = "Phones cannot reach this computer yet. To let them in, stop Pursuit and run: pursuit serve --lan";
  // The oldest was made with the table, and no browser paired to get it.
  const [own, ...paired] = keys.filter((/** @type {Json} */ { role }) => role === "referee");
  return [
    drawSection(
      "Players' links",
      el("p", {}, "A link opens one runner's buttons, on a phone or any browser. It lasts from week to week."),
      !reachable && el("p", { class: "pursuit-note" }, advice),
      players.length
        ? el("ul", { class: "rows" }, ...players.map(drawPlayer))
        : el("p", { class: "pursuit-note" }, "Start a chase or save a party, and its runners will be listed here."),
    ),
    drawSection(
      "Foundry and other browsers",
      el("p", {}, "In Foundry, choose Add-on Modules, then Install Module, and paste this. Players need no link."),
      el("code", {}, `${address}/foundry/module.json`),
      el("p", {}, "For a hosted game, upload ", el("a", { href: `${address}/foundry/module.zip` }, "the zip"), "."),
      button({ class: "primary" }, () => attempt(showPairingCode), "Show a pairing code"),
      el("h3", {}, "Paired browsers"),
      paired.length ? el("ul", { class: "rows" }, ...paired.map(drawPaired)) : el("p", {}, "None yet."),
      own.key !== link.key && drawOwnLink(own),
    ),
  ];
}

/**
 * Draws a list's row. Each control is named after it, for screen readers.
 * @param {string} label
 * @param {...(HTMLElement | false)} controls
 * @returns {HTMLElement}
 */
export function drawListRow(label, ...controls) {
  for (const control of controls) if (control) control.ariaLabel = `${control.textContent}: ${label}`;
  return el("li", {}, el("span", {}, label), ...controls);
}

/**
 * Copies a link to the clipboard without showing it.
 * @param {string} url
 * @returns {Promise<void>}
 */
export async function copy(url) {
  try {
    await navigator.clipboard.writeText(url);
    notify("Copied. It holds a key, so keep it off your stream.");
  } catch {
    // A page that is not on https or this computer has no clipboard.
    const reveal = el("details", {}, el("summary", {}, "Show the link"), el("code", {}, url));
    openDialog("Copy it by hand", el("p", {}, "This browser does not let the page copy."), reveal);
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
    notify(live.length ? "Revoked." : "There was no link to revoke.");
    refreshTab();
  };
  const sure = button({ class: "primary" }, () => attempt(revoke), "Yes, revoke it");
  return button({}, () => openDialog("Revoke this key?", el("p", {}, result), sure), "Revoke");
}

/**
 * @param {Json} player
 * @returns {HTMLElement}
 */
function drawPlayer({ who, name }) {
  const fetchLink = () => link.call("player-link", { who, address });
  const show = async () => {
    const { url, qr } = await fetchLink();
    openDialog(name, el("img", { class: "qr", src: qr, alt: `The QR code for ${name}` }), el("code", {}, url));
  };
  const theirs = (/** @type {Json} */ key) => key.role === "player" && JSON.stringify(key.who) === JSON.stringify(who);
  return drawListRow(
    name,
    drawRevoke(theirs, `${name}'s link stops working at once. You can then hand out a new one.`),
    button({}, () => attempt(async () => copy((await fetchLink()).url)), "Copy link"),
    button({}, () => attempt(show), "Show QR code"),
  );
}

/**
 * @param {Json} key
 * @returns {HTMLElement}
 */
function drawPaired({ id, made, key }) {
  if (key === link.key) return drawListRow("This console");
  const when = new Date(made * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return drawListRow(`Paired ${when}`, drawRevoke((each) => each.id === id, "That browser will have to pair again."));
}

/**
 * @param {Json} key
 * @returns {HTMLElement}
 */
function drawOwnLink({ id }) {
  const revoke = drawRevoke((each) => each.id === id, "Any console that was opened with it will have to pair.");
  return el("ul", { class: "rows" }, drawListRow("The link that pursuit serve opens", revoke));
}

/** Makes a pairing code, and shows it. */
async function showPairingCode() {
  const { code, minutes } = await link.call("pairing-code");
  openDialog(
    "Pairing code",
    el("code", { class: "code" }, code),
    el("p", {}, `Click Start Pursuit in Foundry, and give it this code and the address ${address}.`),
    el("p", {}, `It works once, for ${minutes} minutes, and makes whoever types it a referee.`),
  );
}

// The Table tab: this table's settings and hazards, and the other tables on this computer.
/** @import {Json} from "../../foundry/shared/types.mjs" */
import { button, el } from "../../foundry/shared/dom.mjs";
import { drawField, drawForm } from "../../foundry/shared/form.mjs";
import { Refusal, request } from "../../foundry/shared/link.mjs";
import { address, attempt, explain, part, table } from "../page.mjs";
import { drawPairing } from "../pairing.mjs";
import { closeDialog, drawSection, fetchSection, openDialog, refreshTab } from "./desk.mjs";
import { keyring } from "./keyring.mjs";
import { drawListRow } from "./links.mjs";

const TABLES = `${address}/api/v1/tables`;

/** @returns {Promise<HTMLElement[]>} */
export async function tablesTab() {
  const [settings, hazards, others] = await Promise.all([fetchSection("table"), fetchSection("hazards"), drawTables()]);
  const help = el("p", {}, "Type a code from that table's Players tab, or from pursuit pair.");
  const pairing = drawSection("Pair with another table", help, drawPairing());
  return [
    el("div", { class: "pursuit-stack" }, settings, hazards),
    el("div", { class: "pursuit-stack" }, drawSection("Your tables", ...others), pairing),
  ];
}

/** @returns {Promise<HTMLElement[]>} */
async function drawTables() {
  const listed = keyring.host && (await request("GET", TABLES, keyring.host).catch(() => undefined));
  if (!listed) return [drawUnlock()];
  const typed = { name: "" };
  const make = async () => {
    await request("POST", TABLES, keyring.host, typed);
    refreshTab();
  };
  return [
    el("p", {}, "Each table has its own links, history, presets and hazards: one for each group."),
    el("ul", { class: "rows" }, ...listed.tables.map(drawTable)),
    drawForm("Make a table", make, explain, drawField({ path: ["name"], kind: "text", label: "New table" }, typed)),
  ];
}

/**
 * @param {Json} listed
 * @returns {HTMLElement}
 */
function drawTable({ id, name, console: path }) {
  if (id === table) {
    part("h1").textContent = name;
    return drawListRow(`${name} (open)`);
  }
  const remove = async () => {
    await request("DELETE", `${TABLES}/${id}`, keyring.host);
    closeDialog();
    refreshTab();
  };
  const warning = `${name} goes for good, with its links, recaps, presets and hazards. pursuit export keeps a copy.`;
  const sure = button({ class: "primary" }, () => attempt(remove), "Yes, delete it");
  return drawListRow(
    name,
    button({}, () => openDialog("Delete this table?", el("p", {}, warning), sure), "Delete"),
    button({}, () => location.assign(address + path), "Open"),
  );
}

/** @returns {HTMLElement} */
function drawUnlock() {
  const typed = { key: "" };
  const unlock = async () => {
    if (!/^[ -~]+$/.test(typed.key ?? "")) throw new Refusal("Paste the host key first.");
    await request("GET", TABLES, typed.key);
    keyring.host = typed.key;
    refreshTab();
  };
  const field = drawField({ path: ["key"], kind: "text", label: "Host key" }, typed);
  field.querySelector("input")?.setAttribute("type", "password");
  const help = el("p", {}, "Making and opening other tables takes the host key, which pursuit keys shows.");
  return drawForm("Unlock", unlock, explain, help, field);
}

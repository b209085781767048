// The Table tab: this table's settings and hazards, and the other tables on this computer.
/** @import {Json} from "../../foundry/shared/types.mjs" */
import { download } from "../../foundry/shared/desk.mjs";
import { button, el, fileButton } from "../../foundry/shared/dom.mjs";
import { drawField, drawForm } from "../../foundry/shared/form.mjs";
import { tr, trAs } from "../../foundry/shared/language.mjs";
import { address, attempt, explain, notify, part, table } from "../page.mjs";
import { drawPairing } from "../pairing.mjs";
import { askFirst, closeDialog, drawSection, fetchSection, refreshTab } from "./desk.mjs";
import { askHost, drawAsHost } from "./host.mjs";
import { drawListRow } from "./links.mjs";

/** @returns {Promise<HTMLElement[]>} */
export async function tablesTab() {
  const [settings, hazards, others] = await Promise.all([
    fetchSection("table"),
    fetchSection("hazards"),
    drawAsHost("tables", drawTables),
  ]);
  const help = el("p", {}, tr("Type a code from that table's Foundry tab."));
  const pairing = drawSection(tr("Pair with another table"), help, drawPairing());
  return [
    el("div", { class: "pursuit-stack" }, settings, hazards),
    el("div", { class: "pursuit-stack" }, drawSection(tr("Your tables"), ...others), pairing),
  ];
}

/**
 * @param {{tables: Json[]}} listed
 * @returns {HTMLElement[]}
 */
function drawTables({ tables }) {
  const typed = { name: "" };
  const make = async () => {
    await askHost("POST", "tables", typed);
    refreshTab();
  };
  const name = drawField({ path: ["name"], kind: "text", label: trAs("for a group of players", "New table") }, typed);
  return [
    el("p", {}, tr("Each table has its own links, history, presets and hazards: one for each group.")),
    el("ul", { class: "rows tables" }, ...tables.map(drawTable)),
    ...fileButton({}, (files) => attempt(() => importTable(files)), tr("Import a table")),
    drawForm(tr("Make a table"), make, explain, name),
  ];
}

/** @param {File[]} files */
async function importTable([file]) {
  notify((await askHost("POST", "host/import", file)).message);
  refreshTab();
}

/**
 * @param {Json} listed
 * @returns {HTMLElement}
 */
function drawTable({ id, name, console: path }) {
  const save = async () => {
    download({ name: `${name}.pursuit`, text: await askHost("GET", `tables/${id}/export`) });
    notify(tr("Exported. The file has the secret rolls, and none of the keys."));
  };
  const exporting = button({}, () => attempt(save), tr("Export"));
  if (id === table) {
    part("h1").textContent = name;
    return drawListRow(tr("{name} (open)", { name }), exporting);
  }
  const remove = async () => {
    await askHost("DELETE", `tables/${id}`);
    closeDialog();
    refreshTab();
  };
  const warning = tr(
    "{name} goes for good, with its links, recaps, presets and hazards. Export it first to keep a copy.",
    { name },
  );
  return drawListRow(
    name,
    button({}, () => askFirst(tr("Delete this table?"), warning, tr("Yes, delete it"), remove), tr("Delete")),
    exporting,
    button({}, () => location.assign(address + path), trAs("verb", "Open")),
  );
}

// The referee's console: its tabs, and the switch that hides the secrets.
import { button } from "../../foundry/shared/dom.mjs";
import { tr, trAs } from "../../foundry/shared/language.mjs";
import { attempt, part } from "../page.mjs";
import { whenWorded, worded } from "../words.mjs";
import { chaseTab, showChase } from "./chase.mjs";
import { closeDialog, desk, fetchSection } from "./desk.mjs";
import { foundryTab } from "./foundry.mjs";
import { helpTab, offerQuit } from "./help.mjs";
import { keyring } from "./keyring.mjs";
import { linksTab } from "./links.mjs";
import { prepareQuery, prepareTab } from "./prepare/tab.mjs";
import { streamTab } from "./stream.mjs";
import { tablesTab } from "./tables.mjs";

/** @type {Record<string, {label: () => string, draw: () => Promise<HTMLElement[]>}>} By their key in the address. */
const TABS = {
  chase: { label: () => trAs("tab", "Chase"), draw: chaseTab },
  prepare: { label: () => trAs("tab", "Prepare"), draw: prepareTab },
  foundry: { label: () => "Foundry", draw: foundryTab },
  players: { label: () => trAs("tab", "Players"), draw: linksTab },
  stream: { label: () => trAs("tab", "Stream"), draw: streamTab },
  table: { label: () => trAs("tab", "Table"), draw: tablesTab },
  recaps: { label: () => trAs("tab", "Recaps"), draw: async () => [await fetchSection("recaps")] },
  help: { label: () => trAs("tab", "Help"), draw: helpTab },
};
const tabInAddress = () => Object.keys(TABS).find((id) => new URLSearchParams(location.search).has(id)) ?? "chase";
let current = tabInAddress();

/**
 * Draws a tab, unless another is chosen while it loads.
 * @param {string} id
 */
async function open(id) {
  const address = { chase: location.pathname, prepare: prepareQuery() }[id] ?? `?${id}`;
  if (id !== tabInAddress()) history.pushState(null, "", address);
  current = id;
  part("#quit").hidden = !keyring.host;
  await attempt(async () => {
    const sections = await TABS[id].draw();
    if (current !== id) return;
    for (const tab of tabs) tab.ariaCurrent = tab.value === id ? "page" : null;
    part("main").dataset.tab = id;
    if (sections[0] === part("main").firstChild) return;
    const focused = part("main").contains(document.activeElement);
    part("main").replaceChildren(...sections);
    if (focused) part("main").focus({ preventScroll: true });
  });
}

const tabs = Object.entries(TABS).map(([id, { label }]) => worded(button({ value: id }, () => void open(id)), label));

whenWorded(() => {
  document.title = tr("Pursuit console");
  part("nav").ariaLabel = tr("Console");
  if (!tabs[0].isConnected) part("nav").append(...tabs);
  part("#discreet + span").textContent = tr("Hide secrets");
  Object.assign(part("#quit"), { textContent: tr("Quit"), hidden: !keyring.host });
  if (!desk.latest) return;
  closeDialog();
  open(current);
});

desk.onUpdate.push(({ welcome }) => {
  showChase();
  if (!welcome) return;
  part("h1").textContent = welcome.table;
  open(current);
});
desk.onChange.push(() => open(current));
desk.openTab = open;
addEventListener("popstate", () => {
  closeDialog();
  open(tabInAddress());
});

part("#quit").addEventListener("click", offerQuit);

const discreet = /** @type {HTMLInputElement} */ (part("#discreet"));
discreet.checked = desk.discreet;
discreet.addEventListener("change", () => {
  desk.discreet = discreet.checked;
  localStorage.setItem("pursuit.discreet", String(desk.discreet));
  closeDialog();
  showChase();
});

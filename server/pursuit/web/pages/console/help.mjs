// The Help tab's health check, and Quit. Neither needs the table, which may be what is damaged.
/** @import {Checkup, Finding} from "../../foundry/shared/replies.mjs" */
import { button, el } from "../../foundry/shared/dom.mjs";
import { tr, trAs } from "../../foundry/shared/language.mjs";
import { address, attempt, untilAnswered } from "../page.mjs";
import { askFirst, closeDialog, desk, drawSection, openDialog } from "./desk.mjs";
import { askHost, drawAsHost } from "./host.mjs";

/** @returns {Promise<HTMLElement[]>} */
export async function helpTab() {
  const results = el("div", { class: "pursuit-stack", role: "status" });
  const check = async () => {
    results.replaceChildren(el("p", {}, tr("Checking…")));
    /** @type {Checkup} */
    const { version, findings } = await askHost("GET", "host/check").finally(() => results.replaceChildren());
    const list = el("ul", { class: "rows" }, ...findings.map(drawFinding));
    results.replaceChildren(list, el("p", {}, tr("This is Pursuit {version}.", { version })));
  };
  const draw = () => [
    el("p", {}, tr("It reads every table back, and looks at the disk and at Foundry's module. It changes nothing.")),
    button({ class: "primary" }, () => attempt(check), tr("Run the health check")),
    results,
  ];
  // Any of the host's routes tells whether this console has the key, and this one reads no table.
  return [drawSection(tr("Health check"), ...(await drawAsHost("host/phones", draw)))];
}

/**
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function drawFinding({ verdict, text, remedy }) {
  const words = { ok: trAs("verdict", "Fine"), note: trAs("verdict", "Note"), problem: trAs("verdict", "Problem") };
  return el(
    "li",
    {},
    el("strong", { "data-verdict": verdict }, words[verdict]),
    el("span", {}, text),
    remedy === "install" && button({}, () => desk.openTab("foundry"), tr("Open the Foundry tab")),
    remedy === "mend" && button({ class: "primary" }, offerMending, tr("Restore")),
  );
}

function offerMending() {
  const mend = async () => {
    await askHost("POST", "host/mend");
    await untilAnswered(() => askHost("GET", "host/trouble"));
    location.assign(`${address}/`);
  };
  const warning = tr("Play stops at every table until you have finished. Every page then reconnects.");
  askFirst(tr("Stop play to restore?"), warning, tr("Yes, stop play"), mend);
}

export function offerQuit() {
  const quit = async () => {
    const { message } = await askHost("POST", "host/quit");
    openDialog(tr("Pursuit has stopped"), el("p", { id: "stopped" }, message));
  };
  const warning = tr("Foundry, phones and the overlay wait until you open it again. A chase then carries on.");
  askFirst(tr("Quit Pursuit?"), warning, tr("Yes, quit"), quit, button({}, closeDialog, tr("No, keep playing")));
}

desk.onUpdate.push(({ welcome }) => welcome && document.querySelector("#stopped") && closeDialog());

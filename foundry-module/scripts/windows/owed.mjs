// The part of the referee's window that lists what has yet to be written to sheets.
import { attempt, localize } from "../module.mjs";
import { button, el } from "../../shared/dom.mjs";
import { applyToSheets, dismissChase, sheetSync } from "../sheet-sync.mjs";

/** @returns {HTMLElement | false} */
export function drawOwed() {
  const { owed, failures } = sheetSync;
  if (!owed.length && !failures.length) return false;
  const apply = button({}, () => attempt(applyToSheets), localize("Sheets.Apply"));
  return el(
    "div",
    { class: "pursuit-note pursuit-owed" },
    el("strong", {}, localize("Sheets.Owed")),
    ...owed.map(drawChase),
    ...failures.map((failure) => el("p", { class: "pursuit-problem", role: "alert" }, failure)),
    el("div", { class: "pursuit-buttons" }, apply),
  );
}

/**
 * @param {import("../../shared/replies.mjs").OwedChase} chase
 * @returns {HTMLElement}
 */
function drawChase({ id, title, lines, dismissible }) {
  const dismiss = () => attempt(() => dismissChase(id));
  return el(
    "section",
    {},
    el(
      "header",
      {},
      el("em", {}, title),
      dismissible && button({ title: localize("Sheets.DismissHint") }, dismiss, localize("Sheets.Dismiss")),
    ),
    ...lines.map((line) => el("p", {}, line)),
  );
}

// The part of the referee's window that lists what has yet to be written to sheets.
import { attempt } from "../module.mjs";
import { button, el } from "../../shared/dom.mjs";
import { tr, trLater } from "../../shared/language.mjs";
import { applyToSheets, dismissChase, sheetSync } from "../sheet-sync.mjs";

const DISMISS_HINT = trLater("Leave the sheets as they are, and stop listing this.");

/** @returns {HTMLElement | false} */
export function drawOwed() {
  const { owed, failures } = sheetSync;
  if (!owed.length && !failures.length) return false;
  const apply = button({}, () => attempt(applyToSheets), tr("Apply to sheets"));
  return el(
    "div",
    { class: "pursuit-note pursuit-owed" },
    el("strong", {}, tr("Not yet on their sheets")),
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
      dismissible && button({ title: tr(DISMISS_HINT) }, dismiss, tr("Dismiss")),
    ),
    ...lines.map((line) => el("p", {}, line)),
  );
}

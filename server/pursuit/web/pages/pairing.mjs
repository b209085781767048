import { drawField, drawForm } from "../foundry/shared/form.mjs";
import { tr } from "../foundry/shared/language.mjs";
import { redeem } from "../foundry/shared/link.mjs";
import { address, explain } from "./page.mjs";

/**
 * Draws the form that trades a pairing code for a table's console, and goes there.
 * @returns {HTMLElement}
 */
export function drawPairing() {
  const typed = { code: "" };
  const enter = async () => {
    const { table, key } = await redeem(address, typed.code ?? "");
    location.assign(`${address}/console/${table}#${key}`);
  };
  const code = drawField({ path: ["code"], kind: "text", label: tr("Pairing code") }, typed);
  return drawForm(tr("Open the console"), enter, explain, code);
}

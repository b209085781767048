// Asking for what takes the host key, and the form for a console that lacks it.
/** @import {Json} from "../../foundry/shared/types.mjs" */
import { el } from "../../foundry/shared/dom.mjs";
import { drawField, drawForm } from "../../foundry/shared/form.mjs";
import { tr, trLater } from "../../foundry/shared/language.mjs";
import { Refusal, request } from "../../foundry/shared/link.mjs";
import { address, explain } from "../page.mjs";
import { refreshTab } from "./desk.mjs";
import { keyring } from "./keyring.mjs";

const LOCKED = trLater(
  "This takes the host key. Open Pursuit again on its own computer, and use the console that appears. " +
    "On a server, the command pursuit keys shows it.",
);

/**
 * @param {string} method
 * @param {string} path Under the API's root.
 * @param {Json | Blob} [body]
 * @returns {Promise<any>}
 */
export const askHost = (method, path, body) => request(method, `${address}/api/v1/${path}`, keyring.host, body);

/**
 * Draws what `path` gives, or else why it cannot be had.
 * @param {string} path
 * @param {(reply: any) => (HTMLElement | false)[]} draw
 * @returns {Promise<(HTMLElement | false)[]>}
 */
export async function drawAsHost(path, draw) {
  if (!keyring.host) return [drawUnlock()];
  return askHost("GET", path).then(draw, (error) => [
    error.code === "bad_key" ? drawUnlock() : el("p", { class: "pursuit-note" }, explain(error)),
  ]);
}

/** @returns {HTMLElement} */
function drawUnlock() {
  const typed = { key: "" };
  const unlock = async () => {
    const wrong = new Refusal(typed.key ? tr("That is not the host key.") : tr("Paste the host key first."));
    if (!/^[ -~]+$/.test(typed.key ?? "")) throw wrong;
    await request("GET", `${address}/api/v1/tables`, typed.key).catch((error) => {
      throw error.code === "bad_key" ? wrong : error;
    });
    keyring.host = typed.key;
    refreshTab();
  };
  const field = drawField({ path: ["key"], kind: "text", label: tr("Host key") }, typed);
  field.querySelector("input")?.setAttribute("type", "password");
  return drawForm(tr("Unlock"), unlock, explain, el("p", {}, tr(LOCKED)), field);
}

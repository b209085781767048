// The page that is served when the tables cannot be. The service says what is wrong, and what can be done.
/** @import {Trouble} from "../foundry/shared/replies.mjs" */
import { button, el } from "../foundry/shared/dom.mjs";
import { request } from "../foundry/shared/link.mjs";
import { keyring } from "./console/keyring.mjs";
import { address, attempt, explain, part, redraw, untilAnswered } from "./page.mjs";
import { guessLanguage } from "./words.mjs";

const TROUBLE = `${address}/api/v1/host/trouble`;

if (location.hash) keyring.host = decodeURIComponent(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

/** @param {Promise<any>} answer */
async function show(answer) {
  /** @type {Trouble} */
  const { title, lines, ways, console: path } = await answer;
  const take = (/** @type {string} */ way) => attempt(() => show(request("POST", `${TROUBLE}/${way}`, keyring.host)));
  const buttons = ways.map(({ action, label }, at) => button({ class: !at && "primary" }, () => take(action), label));
  redraw(part("main"), el("h2", {}, title), ...lines.map((line) => el("p", {}, line)), ...buttons);
  if (!path) return;
  await untilAnswered(() => request("GET", `${address}/healthz`, ""));
  location.assign(address + path);
}

await guessLanguage(keyring.lastTable);
await show(request("GET", TROUBLE, keyring.host)).catch((error) => part("main").append(el("p", {}, explain(error))));

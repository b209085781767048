// The first page: back to the last console, or in with a pairing code.
import { el } from "../foundry/shared/dom.mjs";
import { tr } from "../foundry/shared/language.mjs";
import { keyring } from "./console/keyring.mjs";
import { address, part } from "./page.mjs";
import { drawPairing } from "./pairing.mjs";
import { guessLanguage } from "./words.mjs";

if (keyring.lastTable) location.replace(`${address}/console/${keyring.lastTable}`);

await guessLanguage(keyring.lastTable);
const advice = tr(
  "Open Pursuit again on its own computer, and the console appears. " +
    "Or type a pairing code, from its window or a console's Foundry tab.",
);
part("main").append(
  el("h2", {}, tr("Open the referee's console")),
  el("p", {}, advice),
  el("p", {}, tr("Here to play? Ask the referee for your own link or QR code.")),
  drawPairing(),
);

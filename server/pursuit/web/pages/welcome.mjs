// The first page: back to the last console, or in with a pairing code.
import { keyring } from "./console/keyring.mjs";
import { address, part } from "./page.mjs";
import { drawPairing } from "./pairing.mjs";

if (keyring.lastTable) location.replace(`${address}/console/${keyring.lastTable}`);

part("main").append(drawPairing());

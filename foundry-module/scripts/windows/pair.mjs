import { diagnose } from "../diagnosis.mjs";
import { explain, foundryKey } from "../module.mjs";
import { service } from "../service.mjs";
import { el } from "../../shared/dom.mjs";
import { drawField, drawForm } from "../../shared/form.mjs";
import { tr, trAs, trLater } from "../../shared/language.mjs";
import { redeem, Refusal, Unreachable } from "../../shared/link.mjs";
import { Window } from "./window.mjs";

const USUAL_ADDRESS = "http://127.0.0.1:8642";
const HELP = trLater(
  "Open Pursuit on your computer, and copy the address and code from its Foundry tab. You do this once for each " +
    "world, in each browser.",
);
export const REVOKED = trLater(
  "This browser's key has been revoked, or its table deleted. " +
    "Get a new code from Pursuit's Foundry tab, and pair again.",
);

class PairWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "pursuit-pair",
    window: { title: foundryKey(trLater("Pair with Pursuit")) },
    position: { width: 440 },
  };

  /** @type {(() => unknown) | undefined} What the referee was trying to do. */
  onPaired;

  /**
   * @override
   * @returns {HTMLElement}
   */
  draw() {
    /** @type {{address?: string, code?: string}} */
    const typed = { address: service.pairing?.address ?? USUAL_ADDRESS };
    return drawForm(
      trAs("connect", "Pair"),
      () => this.#pair(typed.address ?? USUAL_ADDRESS, typed.code ?? ""),
      explain,
      el("p", {}, tr(service.state === "refused" ? REVOKED : HELP)),
      drawField({ path: ["address"], kind: "text", label: tr("Address"), value: USUAL_ADDRESS }, typed),
      drawField({ path: ["code"], kind: "text", label: tr("Pairing code") }, typed),
    );
  }

  /**
   * Swaps the code for a key, stores it and closes the window. Throws an error that names the cause if it cannot.
   * @param {string} typed The address, with or without its scheme.
   * @param {string} code
   */
  async #pair(typed, code) {
    if (!code) throw new Refusal(tr("Type the pairing code from Pursuit's Foundry tab."));
    const address = (/^\w+:\/\//.test(typed) ? typed.replace(/^ws/i, "http") : `http://${typed}`).replace(/\/+$/, "");
    const { table, name, key } = await redeem(address, code).catch(async (error) => {
      throw error instanceof Refusal ? error : new Unreachable(await diagnose(address));
    });
    await service.pair({ address, table, name, key });
    await this.close();
    this.onPaired?.();
  }
}

/** @type {PairWindow | undefined} */
let pairWindow;

/**
 * Opens the pairing window.
 * @param {() => unknown} [onPaired] Called once pairing has worked.
 * @returns {Promise<unknown>}
 */
export function openPairing(onPaired) {
  pairWindow ??= new PairWindow();
  pairWindow.onPaired = onPaired;
  return pairWindow.open();
}

import { diagnose } from "../diagnosis.mjs";
import { explain, localize } from "../module.mjs";
import { service } from "../service.mjs";
import { el } from "../../shared/dom.mjs";
import { drawField, drawForm } from "../../shared/form.mjs";
import { redeem, Refusal, Unreachable } from "../../shared/link.mjs";
import { Window } from "./window.mjs";

const USUAL_ADDRESS = "http://127.0.0.1:8642";

class PairWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = { id: "pursuit-pair", window: { title: "PURSUIT.Pair.Title" }, position: { width: 440 } };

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
      localize("Pair.Go"),
      () => this.#pair(typed.address ?? USUAL_ADDRESS, typed.code ?? ""),
      explain,
      el("p", {}, localize(service.state === "refused" ? "Check.revoked" : "Pair.Help")),
      drawField({ path: ["address"], kind: "text", label: localize("Pair.Address"), value: USUAL_ADDRESS }, typed),
      drawField({ path: ["code"], kind: "text", label: localize("Pair.Code") }, typed),
    );
  }

  /**
   * Swaps the code for a key, stores it and closes the window. Throws an error that names the cause if it cannot.
   * @param {string} typed The address, with or without its scheme.
   * @param {string} code
   */
  async #pair(typed, code) {
    if (!code) throw new Refusal(localize("Pair.NoCode"));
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

// Finds out why the service cannot be reached. A browser hides why a socket failed, so this tries other ways in.
import { ID } from "./module.mjs";
import { tr, trLater } from "../shared/language.mjs";
import { dial } from "../shared/link.mjs";

const PATIENCE_MS = 4_000;
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;
const HOME_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)|\.local$|^[^.]+$/;

const OLD_MODULE = trLater(
  "This module ({module}) is older than the Pursuit service ({service}). Update it from Pursuit's Foundry tab.",
);
const OLD_SERVICE = trLater(
  "The Pursuit service ({service}) is older than this module ({module}). Upgrade Pursuit, and start it again.",
);
const ADVICE = {
  address: trLater(
    "{address} is not a web address. Copy the one in Pursuit's Foundry tab, such as http://127.0.0.1:8642.",
  ),
  off: trLater(
    "Nothing answered at {address}. Open Pursuit on the computer that you are using now, and check that its " +
      "Foundry tab shows this address.",
  ),
  certificate: trLater(
    "Nothing answered at {address}, or this browser does not trust its certificate. Open that address in a new tab " +
      "to see which. If Pursuit's Foundry tab shows http://, use that instead.",
  ),
  other: trLater(
    "Something answered at {address}, but it is not Pursuit. Check the port and any path against Pursuit's Foundry " +
      "tab. Foundry's own address will not do.",
  ),
  gateway: trLater(
    "A proxy answered at {address}, but Pursuit is not running behind it. Open Pursuit on that computer.",
  ),
  sockets: trLater(
    "Pursuit answers at {address}, but websockets do not get through. If it is behind a proxy, have the proxy pass " +
      "on the Upgrade and Connection headers.",
  ),
  mixed: trLater(
    "This game is on https, so the browser blocks {address}. Run Pursuit on this computer and use " +
      "http://127.0.0.1:8642, or serve it over https.",
  ),
  safari: trLater(
    "Safari does not let an https game reach {address}. Referee from Chrome, Edge or Firefox, or serve Pursuit " +
      "over https.",
  ),
  insecure: trLater(
    "Nothing answered at {address}. If Pursuit is open, the browser is blocking it, because this game is on a " +
      "public address without https. Open the game by https, or at localhost if it runs on this computer.",
  ),
  denied: trLater(
    "The browser is blocking this game from reaching {address}. Click the icon to the left of the address bar, " +
      "allow local network access, and reload.",
  ),
  unasked: trLater(
    "The browser has not yet let this game reach {address}. Try again, and click Allow when it asks about this " +
      "computer or your local network. Check too that Pursuit is open.",
  ),
};

const isNear = (/** @type {string} */ host) => THIS_COMPUTER.test(host) || HOME_NETWORK.test(host);

/**
 * @param {string} address
 * @returns {Promise<string | undefined>} The cause and its cure, or nothing if the service can be reached.
 */
export async function diagnose(address) {
  const cause = await causeAt(address);
  return cause && tr(ADVICE[cause], { address });
}

/**
 * @param {string | undefined} service The service's version.
 * @returns {string | undefined} Which of the two to upgrade, if the module's version differs.
 */
export function versionMismatch(service) {
  const module = game.modules.get(ID).version;
  if (!service || service === module) return;
  return tr(foundry.utils.isNewerVersion(service, module) ? OLD_MODULE : OLD_SERVICE, { module, service });
}

/**
 * @param {string} address
 * @returns {Promise<keyof typeof ADVICE | undefined>} Nothing if all is well.
 */
async function causeAt(address) {
  if (!URL.canParse(address) || !/^https?:/i.test(address)) return "address";
  const { protocol, hostname } = new URL(address);
  const ask = (/** @type {RequestMode} */ mode) =>
    fetch(`${address}/healthz`, { mode, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);

  const response = await ask("cors");
  const health = await response?.json().catch(() => undefined);
  if (health?.service === "pursuit") return (await socketOpens(address)) ? undefined : "sockets";
  if (response && response.status >= 502) return "gateway";
  if (response ?? (await ask("no-cors"))) return "other";

  const downgrade = location.protocol === "https:" && protocol === "http:";
  if (downgrade && !THIS_COMPUTER.test(hostname)) return "mixed";
  if (downgrade && navigator.vendor.startsWith("Apple")) return "safari";
  if (isNear(hostname)) {
    const publicGame = !isNear(location.hostname);
    if (publicGame && !isSecureContext) return "insecure";
    // A page that is not secure is always told "denied", even where nothing is blocked.
    const permission = isSecureContext ? await permissionFor(hostname) : undefined;
    if (permission === "denied") return "denied";
    if (permission === "prompt" && publicGame) return "unasked";
  }
  return protocol === "https:" ? "certificate" : "off";
}

/**
 * @param {string} address
 * @returns {Promise<boolean>}
 */
function socketOpens(address) {
  return new Promise((resolve) => {
    const socket = dial(address, "pair");
    setTimeout(() => socket.close(), PATIENCE_MS);
    socket.onclose = () => resolve(false);
    socket.onopen = () => {
      resolve(true);
      socket.close();
    };
  });
}

/**
 * @param {string} hostname This computer's, or one on the home network.
 * @returns {Promise<PermissionState | undefined>} Whether the page may reach it, in a browser that has such a rule.
 */
async function permissionFor(hostname) {
  // Older browsers have one permission for both.
  for (const name of [THIS_COMPUTER.test(hostname) ? "loopback-network" : "local-network", "local-network-access"]) {
    const status = await navigator.permissions.query(/** @type {any} */ ({ name })).catch(() => undefined);
    if (status) return status.state;
  }
}

// Finds out why the service cannot be reached. A browser hides why a socket failed, so this tries other ways in.
import { ID, localize } from "./module.mjs";
import { dial } from "../shared/link.mjs";

const PATIENCE_MS = 4_000;
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;
const HOME_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)|\.local$|^[^.]+$/;

const isNear = (/** @type {string} */ host) => THIS_COMPUTER.test(host) || HOME_NETWORK.test(host);

/**
 * @param {string} address
 * @returns {Promise<string | undefined>} The cause and its cure, or nothing if the service can be reached.
 */
export async function diagnose(address) {
  const cause = await causeAt(address);
  return cause && localize(`Check.${cause}`, { address });
}

/**
 * @param {string | undefined} service The service's version.
 * @returns {string | undefined} Which of the two to upgrade, if the module's version differs.
 */
export function versionMismatch(service) {
  const module = game.modules.get(ID).version;
  if (!service || service === module) return;
  return localize(foundry.utils.isNewerVersion(service, module) ? "Check.oldModule" : "Check.oldService", {
    module,
    service,
  });
}

/**
 * @param {string} address
 * @returns {Promise<string | undefined>} The key of the advice under `Check`, or nothing if all is well.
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

// Finds out why the service cannot be reached. A browser hides why a socket failed, so this tries other ways in.
import { ID, say } from "./module.mjs";
import { dial } from "./shared/link.mjs";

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
  return cause && say(`Check.${cause}`, { address });
}

/**
 * @param {string | undefined} service The service's version.
 * @returns {string | undefined}
 */
export function mismatch(service) {
  const module = game.modules.get(ID).version;
  if (!service || service === module) return;
  return say(foundry.utils.isNewerVersion(service, module) ? "Check.oldModule" : "Check.oldService", {
    module,
    service,
  });
}

/**
 * @param {string} address
 * @returns {Promise<string | undefined>}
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
  if (isNear(hostname) && !isNear(location.hostname)) {
    if (!isSecureContext) return "insecure";
    if (await permissionDenied()) return "denied";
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

/** @returns {Promise<boolean>} Browsers differ in which of these names they know. */
async function permissionDenied() {
  const names = /** @type {PermissionName[]} */ (
    /** @type {unknown} */ (["loopback-network", "local-network", "local-network-access"])
  );
  const answers = await Promise.all(names.map((name) => navigator.permissions.query({ name }).catch(() => undefined)));
  return answers.some((answer) => answer?.state === "denied");
}

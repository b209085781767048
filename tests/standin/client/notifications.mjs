import { element, escapeHTML } from "./dom.mjs";
import { i18n } from "./i18n.mjs";
import { only, strict } from "./strict.mjs";

const LIFETIME_MS = 5000;
const shown = new Map();
let lastId = 0;

/** @param {{id: number} | number} notification */
function remove(notification) {
  const id = typeof notification === "number" ? notification : notification.id;
  shown.get(id)?.remove();
  shown.delete(id);
}

/**
 * The message is HTML. Only values passed through `format` are escaped.
 * @param {string} type
 * @param {string} message
 * @param {{permanent?: boolean, localize?: boolean, format?: Record<string, string>}} [options]
 * @returns {{id: number, remove: () => void}}
 */
function notify(type, message, options = {}) {
  only("notification options", options, ["permanent", "console", "localize", "format"]);
  let html = options.localize ? i18n.localize(message) : message;
  if (options.format) {
    const escaped = Object.entries(options.format).map(([name, value]) => [name, escapeHTML(value)]);
    html = i18n.format(message, Object.fromEntries(escaped));
  }
  const id = ++lastId;
  shown.set(id, element("li", { className: `notification ${type}`, innerHTML: html }));
  document.getElementById("notifications").append(shown.get(id));
  if (!options.permanent) setTimeout(remove, LIFETIME_MS, id);
  return strict("Notification", { id, remove: () => remove(id) });
}

export const notifications = strict("ui.notifications", {
  info: notify.bind(null, "info"),
  warn: notify.bind(null, "warning"),
  error: notify.bind(null, "error"),
  remove,
});

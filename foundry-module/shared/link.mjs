/** @import {Json, Update} from "./types.mjs" */
import { randomId } from "./dom.mjs";
import { locale, tr, trLater } from "./language.mjs";

/** @typedef {"connecting" | "up" | "down" | "refused"} LinkState */
/**
 * @typedef {object} Pending A message that has yet to be answered.
 * @property {Json} message
 * @property {number} sends
 * @property {(reply: Json) => void} resolve
 * @property {(error: Error) => void} reject
 */

const KEY_REFUSED = 4401;
const PING_EVERY_MS = 10_000;
const PATIENCE_MS = 8_000;
const WAKING_MS = 2_000;
const LONGEST_RETRY_MS = 3_000;
const MAX_SENDS = 3;
const FILE = "application/octet-stream";
const UNANSWERED = trLater(
  "The link to Pursuit broke before it answered. Check whether that took effect, then try again.",
);

const fits = (/** @type {Json} */ body) => new Blob([JSON.stringify(body)]).size < 999_000;

/**
 * @param {string | Blob} data Text, or JSON compressed with zlib.
 * @returns {Promise<Json>}
 */
async function parse(data) {
  if (typeof data === "string") return JSON.parse(data);
  return new Response(data.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** The service said no, and its message says what to do. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {import("./replies.mjs").FieldFault} [field] The value at fault.
   * @param {string} [code] The service's own, if it was the service that refused.
   */
  constructor(message, field, code) {
    super(message);
    this.field = field;
    this.code = code;
  }
}

/** The service could not be reached. If there is a message, the request may have taken effect all the same. */
export class Unreachable extends Error {}

/**
 * @param {string} address An http or https address, perhaps with a path.
 * @param {string} path
 * @returns {WebSocket}
 */
export function dial(address, path) {
  return new WebSocket(`${address.replace(/^http/i, "ws")}/api/v1/${path}`);
}

/**
 * Trades a pairing code for a key.
 * @param {string} address
 * @param {string} code
 * @returns {Promise<{table: string, name: string, key: string}>}
 */
export function redeem(address, code) {
  return new Promise((resolve, reject) => {
    const socket = dial(address, "pair");
    setTimeout(() => socket.close(), PATIENCE_MS);
    socket.onopen = () => socket.send(JSON.stringify({ type: "pair", code }));
    socket.onclose = () => reject(new Unreachable());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.error) reject(new Refusal(message.error.message));
      else resolve(message);
    };
  });
}

/**
 * @param {string} method
 * @param {string} url
 * @param {string} key
 * @param {Json | Blob} [body]
 * @returns {Promise<any>} JSON, or a `Blob` if the reply is a file.
 */
export async function request(method, url, key, body) {
  const headers = { Authorization: `Bearer ${key}`, "Accept-Language": locale() };
  const reply = await fetch(url, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) })
    .then((response) => (response.headers.get("Content-Type") === FILE ? response.blob() : response.json()))
    .catch(() => Promise.reject(new Unreachable()));
  if (reply.error) throw new Refusal(reply.error.message, reply.error.field, reply.error.code);
  return reply;
}

/** A table's socket. It reconnects for ever, and resumes where it left off. */
export class Link {
  /** @type {LinkState} */
  state = "connecting";
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {number | undefined} */
  #seq;
  #retryMs = 0;
  #closed = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Map<string, Pending>} */
  #unanswered = new Map();
  #options;

  /**
   * @param {object} options
   * @param {string} options.address
   * @param {string} options.table
   * @param {Json} options.hello The key, and anything else that the first message should say.
   * @param {(update: Update) => void} options.onUpdate
   * @param {(state: LinkState) => void} [options.onState]
   * @param {(message: string) => void} [options.onUnreadable] The service is up, and cannot read this table.
   */
  constructor(options) {
    this.#options = options;
    const { signal } = this.#closed;
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
    this.#connect();
  }

  /**
   * @param {Json} command
   * @returns {Promise<Json>}
   */
  command(command) {
    // The service would close the socket, and the command would be sent again for ever.
    if (!fits(command)) return Promise.reject(new Refusal(tr("That is past the limit of 1 MB a message. Send less.")));
    return this.#ask({ type: "command", ...command });
  }

  /**
   * @param {string} operation
   * @param {Json} [body]
   * @returns {Promise<any>}
   */
  async call(operation, body = {}) {
    if (fits(body)) return (await this.#ask({ type: "call", operation, body })).result;
    // A file can be larger than a socket message.
    const { address, table, hello } = this.#options;
    return request("POST", `${address}/api/v1/tables/${table}/${operation}`, hello.key, body);
  }

  /** @param {Json} message It gets no reply, and is lost if the link is down. */
  tell(message) {
    if (this.state === "up") this.#send(message);
  }

  /** @returns {string} */
  get key() {
    return this.#options.hello.key;
  }

  close() {
    this.#closed.abort();
    this.#hangUp();
    for (const { reject } of this.#unanswered.values()) reject(new Unreachable());
    this.#unanswered.clear();
  }

  /**
   * @param {Json} message
   * @returns {Promise<Json>}
   */
  #ask(message) {
    if (this.state !== "up") return Promise.reject(new Unreachable());
    const id = message.id ?? randomId();
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { message: { ...message, id }, sends: 1, resolve, reject });
      this.#send({ ...message, id });
    });
  }

  /** @param {Json} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** A phone that has been locked has often lost its socket without being told. */
  #wake() {
    if (this.state === "up") {
      this.#send({ type: "ping" });
      this.#after(WAKING_MS, () => this.#lost());
    } else this.#connect();
  }

  #connect() {
    const { address, table, hello } = this.#options;
    this.#hangUp();
    const socket = (this.#socket = dial(address, `tables/${encodeURIComponent(table)}/ws`));
    const compress = "DecompressionStream" in globalThis;
    // Decompressing takes a moment, and nothing that came later may overtake an update.
    let turn = Promise.resolve();
    const inTurn = (/** @type {() => unknown} */ handle) => {
      turn = turn.then(async () => void (socket === this.#socket && (await handle()))).catch(reportError);
    };
    socket.onopen = () => this.#send({ type: "hello", ...hello, compress, since: this.#seq });
    socket.onmessage = ({ data }) => inTurn(async () => {
      const message = await parse(data);
      if (socket === this.#socket) this.#hear(message);
    });
    socket.onclose = ({ code }) => inTurn(() => this.#lost(code));
    this.#after(PATIENCE_MS, () => this.#lost());
  }

  /** @param {Json} message */
  #hear(message) {
    // A browser never reports a socket that has silently died, so ask for a sign of life.
    this.#after(PING_EVERY_MS, () => {
      this.#send({ type: "ping" });
      this.#after(PATIENCE_MS, () => this.#lost());
    });
    if (message.type === "update") this.#updated(/** @type {Update} */ (message));
    if (this.state !== "up" && message.error?.code === "storage") this.#options.onUnreadable?.(message.error.message);
    // An older service knows no languages, and has to be greeted before it can say that it is older.
    if (this.state !== "up" && message.error?.field?.path[0] === "language") delete this.#options.hello.language;
    const asked = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.error) asked?.reject(new Refusal(message.error.message, message.error.field, message.error.code));
    else asked?.resolve(message);
  }

  /** @param {Update} update */
  #updated(update) {
    this.#seq = update.seq;
    if (this.state !== "up") {
      this.#retryMs = 0;
      for (const pending of this.#unanswered.values()) {
        pending.sends += 1;
        this.#send(pending.message);
      }
      this.#become("up");
    }
    this.#options.onUpdate(update);
  }

  /** @param {number} [code] */
  #lost(code) {
    if (code === KEY_REFUSED) {
      this.close();
      this.#become("refused");
      return;
    }
    this.#hangUp();
    for (const [id, { message, sends, reject }] of this.#unanswered) {
      // The service counts a command's id once, so only a command can safely go again. It may be what broke the link.
      if (message.type === "command" && sends < MAX_SENDS) continue;
      this.#unanswered.delete(id);
      reject(new Unreachable(tr(UNANSWERED)));
    }
    this.#retryMs = Math.min(this.#retryMs * 2 + 200, LONGEST_RETRY_MS);
    this.#after(this.#retryMs, () => this.#connect());
    this.#become("down");
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  /** @param {LinkState} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#options.onState?.(state);
  }
}

/** @import {Json, Update} from "./types.mjs" */
import { randomId } from "./dom.mjs";

/** @typedef {"connecting" | "up" | "down" | "refused"} LinkState */

const KEY_REFUSED = 4401;
const PING_EVERY_MS = 10_000;
const PATIENCE_MS = 8_000;
const WAKING_MS = 2_000;
const LONGEST_RETRY_MS = 3_000;

const fits = (/** @type {Json} */ body) => new Blob([JSON.stringify(body)]).size < 999_000;

/** The service said no, and its message says what to do. */
export class Refusal extends Error {}

/** The service could not be reached. */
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
 * @param {Json} [body]
 * @returns {Promise<Json>}
 */
export async function request(method, url, key, body) {
  const reply = await fetch(url, { method, headers: { Authorization: `Bearer ${key}` }, body: JSON.stringify(body) })
    .then((response) => response.json())
    .catch(() => Promise.reject(new Unreachable()));
  if (reply.error) throw new Refusal(reply.error.message);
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
  /** @type {Map<string, {message: Json, resolve: (reply: Json) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  #options;

  /**
   * @param {object} options
   * @param {string} options.address
   * @param {string} options.table
   * @param {Json} options.hello The key, and anything else that the first message should say.
   * @param {(update: Update) => void} options.onUpdate
   * @param {(state: LinkState) => void} [options.onState]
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
    if (!fits(command)) return Promise.reject(new Refusal("That is past the limit of 1 MB a message. Send less."));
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
      this.#unanswered.set(id, { message: { ...message, id }, resolve, reject });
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
    socket.onopen = () => this.#send({ type: "hello", ...hello, since: this.#seq });
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lost(code);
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
    const asked = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.error) asked?.reject(new Refusal(message.error.message));
    else asked?.resolve(message);
  }

  /** @param {Update} update */
  #updated(update) {
    this.#seq = update.seq;
    if (this.state !== "up") {
      this.#retryMs = 0;
      // The service counts an id once, so a command that was in flight can safely go again.
      for (const { message } of this.#unanswered.values()) this.#send(message);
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
    this.#retryMs = Math.min(this.#retryMs * 2 + 200, LONGEST_RETRY_MS);
    this.#after(this.#retryMs, () => this.#connect());
    this.#become("down");
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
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

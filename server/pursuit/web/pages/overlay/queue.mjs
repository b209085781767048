// Decides which banners share the screen, and for how long. It has no clock and draws nothing.

/** @import {Banner, EventData} from "../../foundry/shared/replies.mjs" */

/** @typedef {{banner: Banner, who?: string, seq: number}} Entry */
/** @typedef {{banner: Banner, who: string[], entries: Entry[]}} Beat Runners who share a fate share a beat. */

export const MAX_TOGETHER = 4;
/** With no more than this waiting, each beat has the screen to itself. */
const UNHURRIED = 2;
/** With more than this waiting, even a major beat shares the screen. */
const SWAMPED = 6;
const GLANCE_MS = 1100;
const LETTER_MS = 35;
const NAME_MS = 200;
const LEISURE_MS = 2800;
const LONGEST_MS = 6500;

/** Holds every banner until it has been shown. Only a tense wait, once overtaken, is ever left out. */
export class BannerQueue {
  /** @type {Entry[]} */
  #waiting = [];

  get empty() {
    return !this.#waiting.length;
  }

  /** @param {Pick<EventData, "banner" | "who" | "seq">} event One with no banner adds nothing. */
  add({ banner, who, seq = 0 }) {
    if (!banner) return;
    if (banner.weight) this.#waiting = this.#waiting.filter((entry) => entry.banner.weight);
    this.#waiting.push({ banner, who, seq });
  }

  /** @param {number} step Forgets the banners of this command and later ones, which have been taken back. */
  retract(step) {
    this.#waiting = this.#waiting.filter(({ seq }) => seq < step);
  }

  /** @returns {Beat[]} The next screenful, in the order that things happened. It is empty if nothing waits. */
  take() {
    const beats = merge(this.#waiting);
    const major = beats.length > SWAMPED ? -1 : beats.findIndex(({ banner }) => banner.major);
    const room = beats.length > UNHURRIED ? MAX_TOGETHER : 1;
    const taken = beats.slice(0, major < 0 ? room : Math.min(room, Math.max(1, major)));
    const shown = new Set(taken.flatMap(({ entries }) => entries));
    this.#waiting = this.#waiting.filter((entry) => !shown.has(entry));
    return taken;
  }
}

/**
 * @param {Beat[]} beats One screenful.
 * @param {boolean} hurried Whether others are waiting.
 * @returns {number} How long it stays up, in milliseconds. However hurried, it is long enough to read what happened.
 */
export function duration(beats, hurried) {
  const letters = beats.reduce((sum, { banner }) => sum + banner.title.length + banner.detail.length, 0);
  const reading = GLANCE_MS + letters * LETTER_MS + beats.flatMap(({ who }) => who).length * NAME_MS;
  if (hurried) return reading;
  const flavour = beats.length === 1 ? beats[0].banner.flavour.length * LETTER_MS : 0;
  return Math.max(reading, LEISURE_MS, Math.min(reading + flavour, LONGEST_MS));
}

/**
 * A runner's own beats keep their order, so that nobody is torn free before being grabbed.
 * @param {Entry[]} entries
 * @returns {Beat[]}
 */
function merge(entries) {
  /** @type {Beat[]} */
  const beats = [];
  for (const entry of entries) {
    const { banner, who } = entry;
    const since = beats.slice(beats.findLastIndex((beat) => !who || beat.who.includes(who)) + 1);
    const twin = since.find((beat) => beat.who.length && JSON.stringify(beat.banner) === JSON.stringify(banner));
    const beat = twin ?? { banner, who: [], entries: [] };
    if (!twin) beats.push(beat);
    if (who) beat.who.push(who);
    beat.entries.push(entry);
  }
  return beats;
}

// Decides which banners share the screen, and for how long. It has no clock and draws nothing.

/** @import {Banner, EventData} from "../../foundry/shared/replies.mjs" */

/** @typedef {{banner: Banner, who?: string, seq?: number, round?: number}} Entry */
/** @typedef {{banner: Banner, who: string[], entries: Entry[]}} Beat Runners who share a fate share a beat. */

export const MAX_TOGETHER = 4;
/** The most bargains in a screenful, and the most names in a beat. */
export const MAX_LISTED = 12;
/** With no more than this waiting, each beat has the screen to itself. */
const UNHURRIED = 2;
/** With more than this waiting, even a major beat shares the screen. */
const SWAMPED = 6;
const GLANCE_MS = 1100;
const LETTER_MS = 35;
const NAME_MS = 200;
const LEISURE_MS = 2800;
const LONGEST_MS = 6500;

/** Holds every banner until it has been seen. Only a tense wait, once overtaken, is ever left out. */
export class BannerQueue {
  /** @type {Entry[]} Those that are up, and those that wait. */
  #unseen = [];
  /** @type {Set<Entry>} */
  #up = new Set();

  /** @returns {Beat[]} What still holds of the screenful that is up. */
  get showing() {
    return merge(this.#unseen.filter((entry) => this.#up.has(entry)));
  }

  /** @returns {boolean} Whether others wait behind it. */
  get hurried() {
    return this.#unseen.some((entry) => !this.#up.has(entry));
  }

  /**
   * Queues the banners of new events. An undo or a correction adds none, and takes back those that no longer hold.
   * @param {EventData[]} events Those of any number of whole commands.
   */
  hear(events) {
    for (const command of new Set(events.map(({ seq }) => seq))) {
      const told = events.filter(({ seq }) => seq === command);
      const retold = told.filter(({ replayed }) => replayed);
      const step = (retold[0] ?? told.find(({ type }) => type === "undo"))?.step;
      if (step !== undefined) this.#retract(step, retold);
      else for (const { banner, who, seq, round } of told) if (banner) this.#unseen.push({ banner, who, seq, round });
    }
  }

  /** @returns {Beat[]} The fullest screenful that may come next, in the order that things happened, if any waits. */
  next() {
    const overtaking = this.#unseen.findLastIndex(({ banner }) => banner.weight);
    this.#unseen = this.#unseen.filter(({ banner }, index) => banner.weight || index > overtaking);
    const beats = merge(this.#unseen);
    const major = beats.length > SWAMPED ? -1 : beats.findIndex(({ banner }) => banner.major);
    const room = beats.length > UNHURRIED ? MAX_TOGETHER : 1;
    return beats.slice(0, major < 0 ? room : Math.min(room, Math.max(1, major)));
  }

  /** @param {Beat[]} beats These are now up, and all the rest wait. */
  putUp(beats) {
    this.#up = new Set(beats.flatMap(({ entries }) => entries));
  }

  /** Forgets those that are up, which have been seen. */
  takeDown() {
    this.#unseen = this.#unseen.filter((entry) => !this.#up.has(entry));
  }

  /**
   * @param {number} step The first command that is unmade.
   * @param {EventData[]} retold The story from there on, as it now stands.
   */
  #retract(step, retold) {
    this.#unseen = this.#unseen.filter(
      ({ banner, who, round, seq = 0 }) =>
        seq < step || retold.some((event) => event.who === who && event.round === round && alike(event.banner, banner)),
    );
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
 * @param {Entry[]} bargains
 * @returns {Beat[]} The most of them that one screenful may hold.
 */
export function hang(bargains) {
  return merge(bargains).slice(0, MAX_LISTED);
}

/**
 * @param {Beat[]} beats A screenful for which there is no room.
 * @returns {Beat[] | undefined} All but its last beat, or a lone beat with fewer runners. One runner is the least.
 */
export function fewer(beats) {
  if (beats.length > 1) return beats.slice(0, -1);
  const { entries } = beats[0];
  return entries.length > 1 ? merge(entries.slice(0, Math.min(entries.length - 1, MAX_LISTED))) : undefined;
}

/**
 * @param {Banner | undefined} one
 * @param {Banner} other
 * @returns {boolean}
 */
function alike(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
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
    const twin = since.find((beat) => beat.who.length && alike(beat.banner, banner));
    const beat = twin ?? { banner, who: [], entries: [] };
    if (!twin) beats.push(beat);
    if (who) beat.who.push(who);
    beat.entries.push(entry);
  }
  return beats;
}

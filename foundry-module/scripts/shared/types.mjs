// The parts of the protocol that drawing needs. The files in shared/ use no Foundry global, so web pages can load them.

/** @typedef {Record<string, any>} Json */
/** @typedef {{name: string, sides: number, faces: number[], modifier: number, total: number}} DieRoll */
/** @typedef {{type: string, seq: number, who?: string, text?: string, tone?: string, rolls?: DieRoll[]}} ChaseEvent */
/** @typedef {{id: string, name: string, image: string | null, ref: string | null}} Figure */
/** @typedef {{label: string, note?: string, hint?: string, command: Json}} Button */
/** @typedef {{label: string, value: number, max: number}} Meter */
/** @typedef {{length: number, feet: number, goal: string}} Track */

/**
 * @typedef {object} Input
 * @property {(string | number)[]} path Where its value goes in what the form sends.
 * @property {"text" | "number" | "toggle" | "choice"} kind
 * @property {string} label
 * @property {string} [hint]
 * @property {unknown} [value]
 * @property {number} [min]
 * @property {{value: unknown, label: string}[]} [choices]
 */

/**
 * @typedef {Figure & {status: string, standing: string, note: string, badge: string, waiting: boolean,
 *   place?: number, meter?: Meter, buttons: Button[]}} Row
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} chase
 * @property {[number, number]} order
 * @property {boolean} live
 * @property {string} title
 * @property {string} subtitle
 * @property {string} waiting
 * @property {Track | null} track
 * @property {Figure[]} pursuers
 * @property {Row[]} rows
 * @property {ChaseEvent[]} story
 * @property {Button[]} buttons The referee's.
 */

/** @typedef {{secrets: string[], buttons: Button[]}} Desk */
/** @typedef {{cards: Card[], desk?: Desk}} View */
/** @typedef {{seq: number, events: ChaseEvent[], view: View}} Answer */
/** @typedef {Answer & {public?: Answer}} Update */
/** @typedef {{name: string, title: string, options: Input[], runners: Input[], pursuers: Input[]}} RulesetForm */
/** @typedef {{setup: Json, notes: string[], rulesets: RulesetForm[]}} Draft */

export {};

// The parts of the protocol that drawing needs. The files in shared/ use no Foundry global, so web pages can load them.

/** @typedef {Record<string, any>} Json */
/** @typedef {(key: string, data?: Record<string, string>) => string} Say Looks up the module's own words. */
/** @typedef {{name: string, sides: number, faces: number[], modifier: number, total: number}} DieRoll */
/** @typedef {{id: string, name: string, image: string | null, ref: string | null}} Figure */
/** @typedef {{label: string, value: number, max: number}} Meter */
/** @typedef {{kind: string, length: number, goal: string, feet?: number, steps?: string[]}} Track */

/**
 * @typedef {{type: string, seq: number, round?: number, who?: string, text?: string, tone?: string, name?: string,
 *   rolls?: DieRoll[], change?: number, gap?: number, secret?: boolean, typed?: boolean,
 *   replayed?: boolean, title?: string}} ChaseEvent
 */

/**
 * @typedef {object} Input
 * @property {string[]} path Where its value goes in what the form sends.
 * @property {"text" | "number" | "faces" | "toggle" | "choice" | "many" | "list" | "file"} kind
 * @property {string} label
 * @property {string} [hint]
 * @property {string} [blank] What an empty box stands for.
 * @property {any} [value]
 * @property {number} [min]
 * @property {{value: unknown, label: string, weight?: number}[]} [choices]
 * @property {number} [need] What the weights of the ticked choices should add up to.
 * @property {Input[]} [inputs] Those of each entry in a list.
 * @property {boolean} [ids] Each entry in the list needs an id.
 */

/**
 * It sends a `command`, or calls an `operation` with a `body`. Its `inputs` add to either.
 * @typedef {{label: string, note?: string, hint?: string, odds?: string, command?: Json, operation?: string,
 *   body?: Json, inputs?: Input[], submit?: string}} Button
 */

/**
 * @typedef {Figure & {status: string, standing: string, note: string, badge: string, waiting: boolean, place?: number,
 *   meter?: Meter, prompt?: string, odds?: string, inputs?: Input[], buttons: Button[]}} Row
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

/** @typedef {{secrets: string[], notes: string[], buttons: Button[], tools: Button[]}} Desk */
/** @typedef {{hidden: boolean, layout: string, theme: string, scale: number, sample: string}} OverlaySettings */
/** @typedef {{cards: Card[], overlay: OverlaySettings, desk?: Desk}} View */
/** @typedef {{seq: number, events: ChaseEvent[], view: View}} Answer */
/** @typedef {Answer & {public?: Answer, welcome?: {version: string, table: string, who: string[]}}} Update */
/** @typedef {{title: string, notes: string[], buttons: Button[]}} Panel */
/** @typedef {{name: string, text: string}} Download */
/** @typedef {{chase: string, title: string, sections: {title: string, lines: string[]}[], file: Download}} Recap */
/** @typedef {{name: string, title: string, options: Input[], runners: Input[], pursuers: Input[]}} RulesetForm */

/**
 * @typedef {object} Draft
 * @property {Json} setup
 * @property {string[]} notes
 * @property {RulesetForm[]} rulesets
 * @property {Json[]} presets
 * @property {Json[]} parties
 * @property {Button[]} buttons
 * @property {Record<string, Record<string, {text: string, assumed: boolean}>>} [sources] By participant and field.
 * @property {Record<string, string>} [actors] The Foundry actor behind each participant.
 */

export {};

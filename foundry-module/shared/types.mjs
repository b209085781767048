// The types that drawing needs.

/** @typedef {Record<string, any>} Json */
/** @typedef {"runners" | "pursuers"} Side */

/** @typedef {import("./replies.mjs").Answer} Answer */
/** @typedef {import("./replies.mjs").Button} Button */
/** @typedef {import("./replies.mjs").Card} Card */
/** @typedef {import("./replies.mjs").EventData} ChaseEvent */
/** @typedef {import("./replies.mjs").Desk} Desk */
/** @typedef {import("./replies.mjs").RollData} DieRoll */
/** @typedef {import("./replies.mjs").Download} Download */
/** @typedef {import("./replies.mjs").Draft} Draft */
/** @typedef {Pick<import("./replies.mjs").Row, "id" | "name" | "image" | "ref">} Figure */
/** @typedef {import("./replies.mjs").Input} Input */
/** @typedef {import("./replies.mjs").Meter} Meter */
/** @typedef {import("./replies.mjs").Overlay} OverlaySettings */
/** @typedef {import("./replies.mjs").Panel} Panel */
/** @typedef {import("./replies.mjs").Recap} Recap */
/** @typedef {import("./replies.mjs").Row} Row */
/** @typedef {import("./replies.mjs").RulesetForm} RulesetForm */
/** @typedef {import("./replies.mjs").Track} Track */
/** @typedef {import("./replies.mjs").Update} Update */
/** @typedef {import("./replies.mjs").View} View */

export {};

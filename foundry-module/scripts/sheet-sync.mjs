// Sends the service the chases' sheets whenever either changes, and carries out the writes that come back.
/** @import {OwedChase, SheetsOwed} from "../shared/replies.mjs" */
import { actorOf } from "./cast.mjs";
import { explain, warn } from "./module.mjs";
import { service } from "./service.mjs";
import { tr, trLater } from "../shared/language.mjs";
import { Unreachable } from "../shared/link.mjs";
import { write } from "./sheet-writer.mjs";
import { askWants, sheetReader } from "./sheets.mjs";

const UNWRITTEN = trLater(
  "{name}'s sheet could not be written. Nothing is lost: mend the cause, and apply again. {cause}",
);

/** A reply holds only so many writes for each sheet, so a long list takes several exchanges. */
const MAX_EXCHANGES = 20;

export const sheetSync = {
  /** @type {OwedChase[]} What is owed, by chase. */
  owed: [],
  /** @type {string[]} Why the last writes failed. They are shown until the next succeed, or nothing is owed. */
  failures: [],
  onChange() {},
};

let queue = Promise.resolve();
let queued = false;

/** Brings `sheetSync` up to date. However often this is called, one review waits in the queue. */
export function reviewSheets() {
  if (queued || service.state !== "up") return;
  queued = true;
  enqueue(() => {
    queued = false;
    return reconcile({});
  }).catch((error) => error instanceof Unreachable || show(sheetSync.owed, [explain(error)]));
}

/** @returns {Promise<void>} Settles once all that is owed has been written, or has failed. */
export function applyToSheets() {
  return enqueue(() => reconcile({ apply: true }));
}

/**
 * Stops listing what a chase is owed, and writes nothing.
 * @param {string} chase
 * @returns {Promise<void>}
 */
export function dismissChase(chase) {
  return enqueue(() => reconcile({ dismiss: chase }));
}

/**
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
function enqueue(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** @param {{apply?: boolean, dismiss?: string}} request */
async function reconcile(request) {
  /** @type {Map<Actor.Implementation, string>} A sheet whose write failed is left alone until the next request. */
  const failed = new Map();
  let tried = false;
  for (let count = 0; count < MAX_EXCHANGES; count++) {
    const { chases, writes } = await exchange(request);
    let wrote = false;
    for (const { steps, ...figure } of writes) {
      const actor = actorOf(figure);
      if (!actor || failed.has(actor)) continue;
      wrote = tried = true;
      await write(actor, steps).catch(({ message }) =>
        failed.set(actor, tr(UNWRITTEN, { name: actor.name, cause: message })),
      );
    }
    if (wrote) continue;
    show(chases, tried || !chases.length ? [...failed.values()] : sheetSync.failures);
    return;
  }
  show(sheetSync.owed, [tr("The game system or another module cancelled the change.")]);
}

/**
 * @param {{apply?: boolean, dismiss?: string}} request
 * @returns {Promise<SheetsOwed>}
 */
async function exchange(request) {
  const { wants, world } = await askWants();
  /** @type {Map<Actor.Implementation, Set<string>>} All of a character's tokens have one sheet. */
  const refs = new Map();
  for (const figure of wants.cast) {
    const actor = actorOf(figure);
    if (actor) refs.set(actor, new Set(refs.get(actor)).add(figure.ref));
  }
  if (!refs.size) return { owed: [], chases: [], writes: [] };
  const sheetOf = sheetReader(wants);
  const sheets = [...refs].map(([actor, [ref, ...others]]) => ({ ref, other_refs: others, sheet: sheetOf(actor) }));
  return service.link.call("sheets", { world, sheets, lead: service.leading, ...request });
}

/**
 * @param {OwedChase[]} owed
 * @param {string[]} failures
 */
function show(owed, failures) {
  if (JSON.stringify([owed, failures]) === JSON.stringify([sheetSync.owed, sheetSync.failures])) return;
  for (const failure of failures) if (!sheetSync.failures.includes(failure)) warn(failure);
  Object.assign(sheetSync, { owed, failures });
  sheetSync.onChange();
}

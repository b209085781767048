// Shows the service the chase's sheets whenever either changes, and carries out the writes that come back.
/** @import {Json} from "./shared/types.mjs" */
import { actorOf } from "./cast.mjs";
import { service } from "./service.mjs";
import { Unreachable } from "./shared/link.mjs";
import { askWants, sheetOf, write } from "./sheets.mjs";

/** A sheet can be owed by more than one chase, and each look settles one. */
const MOST_LOOKS = 4;

export const accounts = {
  /** @type {string[]} What has yet to be applied, in words. */
  owed: [],
  onChange() {},
};

let queue = Promise.resolve();
let queued = false;

/** However often this is called, one look waits in the queue. */
export function reviewSheets() {
  if (queued || service.state !== "up") return;
  queued = true;
  enqueue(() => {
    queued = false;
    return reconcile(false);
  }).catch((error) => error instanceof Unreachable || console.error(error));
}

/** @returns {Promise<void>} */
export function applyToSheets() {
  return enqueue(() => reconcile(true));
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

/** @param {boolean} apply */
async function reconcile(apply) {
  for (let look = 0; look < MOST_LOOKS; look++) {
    const { wants, world } = await askWants();
    /** @type {Map<Actor.Implementation, Json>} Two tokens of one character have one sheet. */
    const sent = new Map();
    for (const figure of wants.cast) {
      const actor = actorOf(figure);
      if (actor && !sent.has(actor)) sent.set(actor, { ref: figure.ref, sheet: sheetOf(actor, wants) });
    }
    const body = { world, sheets: [...sent.values()], lead: service.leading, apply };
    const { owed, writes } = sent.size ? await service.link.call("sheets", body) : { owed: [], writes: [] };
    if (String(owed) !== String(accounts.owed)) {
      accounts.owed = owed;
      accounts.onChange();
    }
    if (!writes.length) return;
    for (const { steps, ...figure } of writes) {
      const actor = actorOf(figure);
      if (actor) await write(actor, steps);
    }
  }
}

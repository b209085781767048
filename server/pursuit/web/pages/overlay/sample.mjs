/** @import {Update} from "../../foundry/scripts/shared/types.mjs" */
import { MOMENT_MS, momentsOf } from "./moments.mjs";
import { ROOT } from "./parts.mjs";
import { blank, draw } from "./stage.mjs";

const STEP_MS = 2400;
const PAUSE_MS = 900;
const RETRY_MS = 5000;

/** @typedef {{name: string, timer?: ReturnType<typeof setTimeout>, showing?: Update}} Loop */
/** @type {Loop | undefined} */
let loop;

/** @param {string} name A ruleset. If it is already playing, it carries on. */
export function playSample(name) {
  if (loop?.name !== name) {
    stopSample();
    blank();
    begin((loop = { name }));
  } else if (loop.showing) {
    draw(loop.showing.view, [], true);
  }
}

/** Leaves the picture for the caller to replace. */
export function stopSample() {
  clearTimeout(loop?.timer);
  loop = undefined;
}

/** @param {Loop} mine */
async function begin(mine) {
  const reply = await fetch(new URL(`samples/${encodeURIComponent(mine.name)}`, ROOT))
    .then((response) => response.json())
    .catch(() => undefined);
  if (mine !== loop) return;
  if (!reply) mine.timer = setTimeout(() => begin(mine), RETRY_MS);
  else if (reply.updates) step(mine, reply.updates, 0);
}

/**
 * @param {Loop} mine
 * @param {Update[]} updates
 * @param {number} index
 */
function step(mine, updates, index) {
  const { view, events } = (mine.showing = updates[index]);
  if (!index) blank();
  draw(view, events, true);
  const next = (index + 1) % updates.length;
  const banners = momentsOf(events, view.cards[view.cards.length - 1]).length * MOMENT_MS;
  mine.timer = setTimeout(
    () => step(mine, updates, next),
    Math.max(STEP_MS, banners + PAUSE_MS) + (next ? 0 : STEP_MS),
  );
}

/** @import {OverlaySettings, Update} from "../../foundry/shared/types.mjs" */
import { speech } from "../words.mjs";
import { ROOT } from "./address.mjs";
import { afterBanners } from "./banners.mjs";
import { blank, draw } from "./stage.mjs";

const STEP_MS = 2000;
const RETRY_MS = 5000;

/** @typedef {{path: string, timer?: ReturnType<typeof setTimeout>, showing?: Update}} Loop */
/** @type {Loop | undefined} */
let loop;

/**
 * Loops a ruleset's sample chase. If it is already playing, it carries on.
 * @param {string} ruleset
 * @param {OverlaySettings} settings
 */
export function playSample(ruleset, { terrain, silhouette }) {
  const { language, metres } = speech();
  const query = new URLSearchParams({ terrain, silhouette, language, metres: String(metres) });
  const path = `samples/${encodeURIComponent(ruleset)}?${query}`;
  if (loop?.path !== path) {
    stopSample();
    blank();
    begin((loop = { path }));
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
  const reply = await fetch(new URL(mine.path, ROOT))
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
  afterBanners(() => {
    if (mine === loop) mine.timer = setTimeout(() => step(mine, updates, next), next ? STEP_MS : 2 * STEP_MS);
  });
}

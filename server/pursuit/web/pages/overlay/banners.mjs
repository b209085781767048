// Shows the queue's banners one screenful after another and, when it is empty, any bargain that hangs in the air.

/** @import {Banner, Card, EventData} from "../../foundry/shared/replies.mjs" */
/** @import {Beat} from "./queue.mjs" */
import { el } from "../../foundry/shared/dom.mjs";
import { part, setNumbers } from "../../foundry/shared/track/elements.mjs";
import { drawFace } from "../../foundry/shared/track/face.mjs";
import { portrait } from "./address.mjs";
import { fitContent } from "./fit.mjs";
import { BannerQueue, duration, MAX_TOGETHER } from "./queue.mjs";
import { sting } from "./sound.mjs";

const MAX_FACES = 3;
const MAX_NAMED = 12;

const holder = part(".banners");
let queue = new BannerQueue();
/** @type {Card | undefined} */
let card;
/** @type {{beats: Beat[], since: number} | undefined} */
let showing;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {(() => void)[]} */
let waiters = [];

/**
 * Queues the banners of new events. An undo or a correction takes back those of the commands that it unmakes.
 * @param {EventData[]} events
 * @param {Card} latest
 */
export function announce(events, latest) {
  card = latest;
  for (const event of events) {
    if (event.step !== undefined) retract(event.step);
    else if (!event.replayed) queue.add(event);
  }
  if (showing) refit();
  schedule();
}

/** Takes down the banner, and those queued behind it. */
export function clearBanners() {
  queue = new BannerQueue();
  showing = card = undefined;
  schedule();
}

/** @param {() => void} then Called once every queued banner has been seen, which may be at once. */
export function afterBanners(then) {
  if (showing) waiters.push(then);
  else then();
}

/** @param {number} step */
function retract(step) {
  queue.retract(step);
  if (showing?.beats.every(({ entries }) => entries.every(({ seq }) => seq >= step))) showing = undefined;
}

/** Sets the timer for the banner that is up, or puts up the next. */
function schedule() {
  clearTimeout(timer);
  if (!showing && !queue.empty) {
    showing = { beats: queue.take(), since: performance.now() };
    show(showing.beats, false);
    sting(heaviest(showing.beats).look);
  }
  if (!showing) {
    rest();
    return;
  }
  const left = showing.since + duration(showing.beats, !queue.empty) - performance.now();
  timer = setTimeout(() => {
    showing = undefined;
    schedule();
  }, left);
}

/** Nothing is queued, so the bargains have the space. */
function rest() {
  const bargains = card?.scene?.bargains.slice(0, MAX_TOGETHER) ?? [];
  show(
    bargains.map(({ who, banner }) => ({ banner, who: [who], entries: [] })),
    true,
  );
  const due = waiters;
  waiters = [];
  for (const then of due) then();
}

/** The room for the banner that is up may have changed. */
function refit() {
  if (showing) fill(part(".banner", holder), showing.beats);
}

/**
 * @param {Beat[]} beats
 * @param {boolean} hanging
 */
function show(beats, hanging) {
  const look = beats.length ? heaviest(beats).look : "";
  part(".pursuit-scene").dataset.banner = look;
  if (!look) {
    holder.replaceChildren();
    return;
  }
  // A bargain that is already hanging does not make its entrance again.
  const kept = hanging && holder.querySelector(".hanging");
  if (!kept) holder.replaceChildren(el("div", { class: hanging ? "banner hanging" : "banner" }, el("div", {})));
  const element = part(".banner", holder);
  element.dataset.look = look;
  element.toggleAttribute("data-several", beats.length > 1);
  fill(element, beats);
}

/**
 * @param {HTMLElement} element
 * @param {Beat[]} beats
 */
function fill(element, beats) {
  const versions = beats.length > 1 ? [false] : [true, false];
  fitContent(
    part("div", element),
    versions.map((roomy) => beats.map((beat) => drawBeat(beat, roomy))),
  );
}

/**
 * @param {Beat} beat
 * @param {boolean} roomy Whether to add the flavour, and to give a lone runner their whole name.
 * @returns {HTMLElement}
 */
function drawBeat({ banner: { look, title, detail, flavour }, who }, roomy) {
  const cast = card?.scene?.cast.filter(({ id }) => who.includes(id)) ?? [];
  const faces = cast.slice(0, MAX_FACES).map((actor) => {
    const row = card?.rows.find(({ id }) => id === actor.id);
    return drawFace(el("div", { class: "face" }), actor, row && portrait(row));
  });
  const names = cast.slice(0, MAX_NAMED).map(({ name, short }) => (roomy && cast.length === 1 ? name : short));
  if (cast.length > MAX_NAMED) names.push(`+${cast.length - MAX_NAMED}`);
  const words = el(
    "div",
    { class: "words" },
    el("p", { class: "who" }, ...names.flatMap((name, index) => [index > 0 && ", ", el("bdi", {}, name)])),
    setNumbers(el("h2", { dir: "auto" }, title), { letters: title.length }),
    el("p", { class: "detail" }, detail),
    el("p", { class: "flavour", dir: "auto" }, roomy && flavour),
  );
  return el("div", { class: "beat", "data-look": look }, el("div", { class: "faces" }, ...faces), words);
}

/**
 * @param {Beat[]} beats
 * @returns {Banner}
 */
function heaviest(beats) {
  return beats.map(({ banner }) => banner).reduce((most, banner) => (banner.weight > most.weight ? banner : most));
}

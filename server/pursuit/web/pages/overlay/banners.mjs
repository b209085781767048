// Shows the queue's banners one screenful after another and, when it is empty, any bargain that hangs in the air.

/** @import {Banner, Card, EventData} from "../../foundry/shared/replies.mjs" */
/** @import {Beat} from "./queue.mjs" */
import { el } from "../../foundry/shared/dom.mjs";
import { part, setNumbers } from "../../foundry/shared/track/elements.mjs";
import { drawFace } from "../../foundry/shared/track/face.mjs";
import { portrait } from "./address.mjs";
import { COMFORTABLE } from "./fit.mjs";
import { BannerQueue, duration, fewer, hang, MAX_LISTED } from "./queue.mjs";
import { sting } from "./sound.mjs";

const MAX_FACES = 3;
const CRAMPED = [...COMFORTABLE, 0.78, 0.7, 0.6];

const holder = part(".banners");
let queue = new BannerQueue();
/** @type {Card | undefined} */
let card;
/** When the queue's screenful went up. */
let since = 0;
/** @type {Set<string>} Where bargains take turns, the runners whose turn is over. */
const passed = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {(() => void)[]} */
let waiters = [];

/**
 * Brings the banners up to date with new events, and with the room that there is for them.
 * @param {EventData[]} events
 * @param {Card} latest
 */
export function announce(events, latest) {
  card = latest;
  queue.hear(events);
  schedule();
}

/** Takes down the banner, and those queued behind it. */
export function clearBanners() {
  queue = new BannerQueue();
  card = undefined;
  schedule();
}

/** @param {() => void} then Called once every queued banner has been seen, which may be at once. */
export function afterBanners(then) {
  if (queue.showing.length) waiters.push(then);
  else then();
}

/** Redraws the screenful that is up, or puts up the next, and sets its timer. */
function schedule() {
  clearTimeout(timer);
  const fresh = !queue.showing.length;
  const wanted = fresh ? queue.next() : queue.showing;
  if (!wanted.length) {
    rest();
    return;
  }
  if (fresh) enter("banner");
  const beats = fill(wanted);
  queue.putUp(beats);
  if (fresh) {
    since = performance.now();
    sting(heaviest(beats).look);
  }
  const left = since + duration(beats, queue.hurried) - performance.now();
  timer = setTimeout(() => {
    queue.takeDown();
    schedule();
  }, left);
}

/** Nothing is queued, so the bargains have the space. If it will not hold them all, they take turns. */
function rest() {
  const bargains = card?.scene?.bargains ?? [];
  if (bargains.every(({ who }) => passed.has(who))) passed.clear();
  if (bargains.length) {
    // A bargain that is already hanging does not make its entrance again.
    if (!holder.querySelector(".hanging")) enter("banner hanging");
    const beats = fill(hang(bargains.filter(({ who }) => !passed.has(who))));
    const shown = beats.flatMap(({ who }) => who);
    const turn = () => {
      for (const who of shown) passed.add(who);
      rest();
    };
    if (shown.length < bargains.length) timer = setTimeout(turn, duration(beats, false));
  } else {
    holder.replaceChildren();
    part(".pursuit-scene").dataset.banner = "";
  }
  const due = waiters;
  waiters = [];
  for (const then of due) then();
}

/** @param {string} classes Those of a new, empty banner, which makes its entrance. */
function enter(classes) {
  holder.replaceChildren(el("div", { class: classes }, el("div", {})));
}

/**
 * Draws as much of a screenful as there is room for. One runner's beat is drawn whole, even if it overflows.
 * @param {Beat[]} beats
 * @returns {Beat[]} What was drawn.
 */
function fill(beats) {
  const [element, several] = [part(".banner", holder), beats.length > 1];
  const box = part("div", element);
  element.dataset.look = part(".pursuit-scene").dataset.banner = heaviest(beats).look;
  element.toggleAttribute("data-several", several);
  element.removeAttribute("data-tight");
  const fits = (/** @type {boolean} */ roomy) => {
    box.replaceChildren(...beats.map((beat) => drawBeat(beat, roomy)));
    return (roomy ? COMFORTABLE : CRAMPED).some((shrink) => {
      setNumbers(box, { shrink });
      return box.scrollWidth <= box.clientWidth && element.offsetHeight <= holder.clientHeight;
    });
  };
  if ((!several && fits(true)) || fits(false)) return beats;
  const less = fewer(beats);
  element.toggleAttribute("data-tight", !less);
  return less ? fill(less) : beats;
}

/**
 * @param {Beat} beat
 * @param {boolean} roomy Whether to add the flavour.
 * @returns {HTMLElement}
 */
function drawBeat({ banner: { look, title, detail, flavour }, who }, roomy) {
  const cast = card?.scene?.cast.filter(({ id }) => who.includes(id)) ?? [];
  const faces = cast.slice(0, MAX_FACES).map((actor) => {
    const row = card?.rows.find(({ id }) => id === actor.id);
    return drawFace(el("div", { class: "face" }), actor, row && portrait(row));
  });
  const names = cast.slice(0, MAX_LISTED).map(({ name }) => name);
  if (cast.length > MAX_LISTED) names.push(`+${cast.length - MAX_LISTED}`);
  const named = names.map((name, index) => el("span", {}, el("bdi", {}, name), index < names.length - 1 && ","));
  const words = el(
    "div",
    { class: "words" },
    el("p", { class: "who" }, ...named.flatMap((name, index) => [index > 0 && " ", name])),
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

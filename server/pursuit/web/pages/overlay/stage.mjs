/** @import {Card, ChaseEvent, OverlaySettings, View} from "../../foundry/scripts/shared/types.mjs" */
import { drawCaption } from "./caption.mjs";
import { clearMoments, momentsOf, playMoments } from "./moments.mjs";
import { measure, part, replay } from "./parts.mjs";
import { drawRoster } from "./roster.mjs";
import { drawPursuer, drawTrack, inPeril, inPlay } from "./track.mjs";

const SMALLEST_FIT = 0.1;

const page = document.documentElement;
const main = part("main");
/** What the size was last fitted to. */
let fitted = "";

/** @param {OverlaySettings} settings */
export function dress({ layout, theme, scale }) {
  Object.assign(page.dataset, { layout, theme });
  measure(page, { scale: scale / 100 });
}

/**
 * @param {View} view
 * @param {ChaseEvent[]} events What has happened since the last drawing, while the viewer watched.
 * @param {boolean} sample
 */
export function draw(view, events, sample) {
  const card = view.cards.at(-1);
  if (!card?.track) return;
  const cut = main.hidden || main.dataset.chase !== card.chase || main.hasAttribute("data-sample") !== sample;
  const rewound = events.findLastIndex((event) => event.replayed || event.type === "undo") + 1;
  const news = events.slice(rewound);
  const story = view.cards.flatMap((each) => each.story);
  const latest = story.filter(({ seq }) => seq === story.at(-1)?.seq);
  if (cut || rewound) clearMoments();

  main.hidden = false;
  main.toggleAttribute("data-sample", sample);
  Object.assign(main.dataset, { chase: card.chase, kind: card.track.kind, mood: moodOf(card) });
  measure(main, { round: card.order[1] });
  part("h1").textContent = card.live ? card.title : "The end";
  part("header p").textContent = card.subtitle;
  drawTrack(card, card.track);
  drawPursuer(card, card.track);
  drawRoster(card, latest.findLast((event) => event.who)?.who, !cut && events.length > 0);
  const resized = fit();
  drawCaption(latest, news.length > 0);
  if (cut || resized) settle();

  const moments = momentsOf(news, card);
  if (moments.length) playMoments(moments, card);
  if (main.dataset.mood !== "peril") part(".pulse").classList.remove("playing");
  else if (news.length) replay(part(".pulse"));
}

/** Shows nothing at all. */
export function blank() {
  main.hidden = true;
  clearMoments();
  // Anything left playing would start again when it is next shown.
  for (const element of main.querySelectorAll(".playing")) element.classList.remove("playing");
}

/**
 * @param {Card} card
 * @returns {string}
 */
function moodOf({ rows, track, live }) {
  if (!live) return rows.some((row) => ["escaped", "arrived"].includes(row.status)) ? "dawn" : "doom";
  if (rows.some((row) => inPeril(row, track))) return "peril";
  return rows.filter(inPlay).every((row) => row.status === "hiding") ? "hush" : "chase";
}

/**
 * The scale is a wish: a crowd, or a small source, shrinks it until everything is on screen.
 * @returns {boolean} Whether anything that decides the size has changed.
 */
function fit() {
  const { layout, theme } = page.dataset;
  const cast = [part(".roster").childElementCount, main.dataset.kind];
  const sizes = ["--scale", "--pursuit-margin"].map((name) => page.style.getPropertyValue(name));
  const wanted = [layout, theme, ...sizes, innerWidth, innerHeight, ...cast].join();
  if (wanted === fitted) return false;
  fitted = wanted;
  for (let share = 1; share > SMALLEST_FIT;) {
    measure(page, { fit: share });
    const room = Math.min(innerWidth / main.offsetWidth, innerHeight / main.offsetHeight);
    if (room >= 1) break;
    share *= room * 0.99;
  }
  return true;
}

/** Cuts straight to the picture, where gliding from the last one would mean nothing. */
function settle() {
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
}

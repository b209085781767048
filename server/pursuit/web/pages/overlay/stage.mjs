// Draws one view of a chase: the track, the heading, the plates, the caption and the banners.

/** @import {Card, EventData, Overlay, Scene, View} from "../../foundry/shared/replies.mjs" */
import { tr, trAs } from "../../foundry/shared/language.mjs";
import { part, setNumbers } from "../../foundry/shared/track/elements.mjs";
import { ChaseTrack } from "../../foundry/shared/track/track.mjs";
import { whenWorded } from "../words.mjs";
import { portrait } from "./address.mjs";
import { announce, clearBanners } from "./banners.mjs";
import { drawCaption } from "./caption.mjs";
import { fitContent } from "./fit.mjs";
import { drawRoster } from "./roster.mjs";
import { setSound } from "./sound.mjs";

/**
 * What is tried, in turn, until the overlay fits: its size, and what it does without.
 * At a size of 0.75, its ordinary text is the smallest that can be read.
 * @type {[number, string][]}
 */
const SQUEEZES = [
  [1, ""],
  [0.92, ""],
  [0.84, ""],
  [0.92, "trimmings"],
  [0.84, "trimmings"],
  [0.75, "trimmings"],
  [0.75, "trimmings caption"],
];
const SHRINK = 0.93;
const SMALLEST_FIT = 0.1;

const page = document.documentElement;
const main = part("main");
const track = new ChaseTrack({ variant: "lower", portrait });
let audible = false;

// The styles write these.
whenWorded(() => {
  const words = {
    escape: trAs("under a percentage, the chance of it", "escape"),
    catch: trAs("under a percentage, the chance of it", "catch"),
    sample: trAs("marks a chase that is not real", "Sample"),
    versus: trAs("between two dice", "vs"),
  };
  for (const [name, word] of Object.entries(words)) page.style.setProperty(`--${name}-word`, JSON.stringify(word));
});

main.prepend(track.element);
await track.ready;

/**
 * @param {Overlay} settings
 * @param {boolean} muted
 */
export function configure({ layout, theme, scale, sound }, muted) {
  Object.assign(page.dataset, { layout, theme });
  track.element.dataset.variant = layout;
  setNumbers(page, { scale: scale / 100 });
  audible = sound && !muted;
}

/**
 * @param {View} view
 * @param {EventData[]} events What has happened since the last drawing, while the viewer watched.
 * @param {boolean} sample
 */
export function draw(view, events, sample) {
  const card = view.cards.at(-1);
  if (!card?.scene) return;
  const { scene } = card;
  const cut = main.hidden || main.dataset.chase !== card.chase || main.hasAttribute("data-sample") !== sample;
  const fresh = events.length > 0 && !events.at(-1)?.replayed && events.at(-1)?.step === undefined;
  const story = view.cards.flatMap((each) => each.story);
  const latest = story.filter(({ seq }) => seq === story.at(-1)?.seq);
  if (cut) clearBanners();

  main.hidden = false;
  main.toggleAttribute("data-sample", sample);
  main.toggleAttribute("data-hunt", scene.hunt);
  Object.assign(main.dataset, { chase: card.chase, mood: scene.mood });
  track.draw(card);
  const fitPlates = drawRoster(card, scene, latest.findLast(({ who }) => who)?.who, !cut && events.length > 0);
  const resized = fitScreen(fitPlates, () => {
    drawHeading(card, scene);
    drawCaption(latest, card, fresh);
  });
  // Where the track has a sky of its own, that reaches to the top.
  setNumbers(main, { above: track.element.offsetTop });
  track.layOut();
  if (cut || resized) settle();

  setSound(audible, scene.danger);
  announce(
    events.filter(({ seq = 0 }) => seq >= card.order[0]),
    card,
  );
  pulse(scene.mood === "peril", fresh);
}

/** Shows nothing at all, and makes no sound. */
export function blank() {
  main.hidden = true;
  clearBanners();
  setSound(false, 0);
  // Anything left playing would start again when it is next shown.
  for (const element of main.querySelectorAll(".playing")) element.classList.remove("playing");
}

/**
 * @param {Card} card
 * @param {Scene} scene
 */
function drawHeading({ live, title, subtitle, track }, { region, where, summary, hunt, cast }) {
  part("h1").textContent = live ? title : tr("The end");
  part(".region").textContent = region;
  fitContent(part(".where"), [where]);
  // No plate can say that it is the quarry who is in danger, or that all are level.
  const unsaid = live && summary && !track?.summary && (hunt || !cast.some(({ tag }) => tag));
  fitContent(part(".situation"), [unsaid ? `${subtitle} ${summary}.` : subtitle, summary]);
}

/**
 * @param {boolean} peril
 * @param {boolean} again Whether to start its beats afresh.
 */
function pulse(peril, again) {
  const element = part(".pulse");
  if (!peril || again) element.classList.remove("playing");
  // Asking for its animations makes the browser notice that the last one was taken away.
  element.getAnimations();
  if (peril && again) element.classList.add("playing");
}

/**
 * Makes a crowd or a split party fit on screen. Once nothing else will do, everything shrinks, however small.
 * @param {() => void} fitPlates
 * @param {() => void} fitWords Fills the heading and the caption, which is slow and seldom changes their size.
 * @returns {boolean} Whether the size has changed.
 */
function fitScreen(fitPlates, fitWords) {
  const before = getComputedStyle(page).fontSize;
  const onScreen = () => main.offsetWidth <= innerWidth && main.offsetHeight <= innerHeight;
  const fits = (/** @type {[number, string]} */ [fit, without]) => {
    setNumbers(page, { fit });
    main.dataset.without = without;
    track.element.toggleAttribute("data-tight", Boolean(without));
    for (const box of main.querySelectorAll("[data-grown]")) box.removeAttribute("data-grown");
    fitPlates();
    if (onScreen() || fit <= SMALLEST_FIT) fitWords();
    return onScreen();
  };
  if (!SQUEEZES.some(fits)) {
    let [fit, without] = SQUEEZES[SQUEEZES.length - 1];
    do fit *= SHRINK;
    while (!fits([fit, without]) && fit > SMALLEST_FIT);
  }
  return before !== getComputedStyle(page).fontSize;
}

/** Cuts straight to the picture, where gliding from the last one would mean nothing. */
function settle() {
  track.settle();
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
}

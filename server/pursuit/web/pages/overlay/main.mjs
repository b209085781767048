// Decides what is on screen: the table's chase, its ending, a sample, or nothing.

/** @import {ChaseEvent, Update, View} from "../../foundry/shared/types.mjs" */
/** @import {LinkState} from "../../foundry/shared/link.mjs" */
import { tr } from "../../foundry/shared/language.mjs";
import { Link } from "../../foundry/shared/link.mjs";
import { whenWorded, withWords } from "../words.mjs";
import { ROOT } from "./address.mjs";
import { afterBanners } from "./banners.mjs";
import { followCustomCss } from "./restyle.mjs";
import { playSample, stopSample } from "./sample.mjs";
import { blank, configure, draw } from "./stage.mjs";

const GATHER_MS = 30;
const LINGER_MS = 20_000;
/** Nobody can hide an overlay whose service has gone, so in the end it hides itself. */
const ABANDON_MS = 30_000;

const preview = new URLSearchParams(location.search).get("preview");

/** @type {View | undefined} */
let view;
/** @type {ChaseEvent[]} Not yet drawn. */
let events = [];
/** The first update on a socket tells of what was missed, which is old news unless it takes something back. */
let catchingUp = true;
/** @type {string | undefined} The chase that was last seen running, whose ending may be shown. */
let watched;
/** @type {string | null} The chase that this socket last said was on screen. */
let reported = null;
/** @type {Partial<Record<"gather" | "linger" | "abandon", ReturnType<typeof setTimeout>>>} */
const timers = {};

/** @param {Update} update */
function hear(update) {
  view = update.view;
  events.push(...update.events.filter(({ step }) => !catchingUp || step !== undefined));
  catchingUp = false;
  const card = view.cards.at(-1);
  if (card?.live) {
    watched = view.overlay.hidden ? undefined : card.chase;
    cancel("linger");
  } else if (card && card.chase === watched) {
    timers.linger ??= setTimeout(dropEnding, LINGER_MS);
  }
  // A burst of updates is drawn once.
  timers.gather ??= setTimeout(show, GATHER_MS);
}

/** Brings the screen up to date with the table. */
function show() {
  cancel("gather");
  const news = events;
  events = [];
  if (view) configure(view.overlay, Boolean(preview));
  if (view && preview) playSample(preview, view.overlay);
  else if (!view || view.overlay.hidden) goDark();
  else if (watched && view.cards.at(-1)?.chase === watched) {
    stopSample();
    draw(view, news, false);
  } else if (view.overlay.sample === "none") goDark();
  else playSample(view.overlay.sample, view.overlay);
  report(preview ? null : (watched ?? null));
}

/** @param {string | null} chase The one on screen, so that the console can say when its ending has gone. */
function report(chase) {
  if (chase !== reported) link.tell({ type: "showing", chase });
  reported = chase;
}

/** An ending that has been hidden does not come back. */
function goDark() {
  watched = undefined;
  cancel("linger");
  stopSample();
  blank();
}

/** The ending has been up for long enough, once its banners have been seen. */
function dropEnding() {
  const timer = timers.linger;
  afterBanners(() => {
    if (timers.linger !== timer) return;
    watched = undefined;
    cancel("linger");
    timers.gather ??= setTimeout(show);
  });
}

/** Nothing that it last heard can be trusted. */
function dropTable() {
  view = undefined;
  show();
}

/** @param {LinkState} state */
function linkChanged(state) {
  cancel("abandon");
  catchingUp = true;
  reported = null;
  if (state === "refused") dropTable();
  if (state === "down") timers.abandon = setTimeout(dropTable, ABANDON_MS);
}

/** @param {keyof typeof timers} name */
function cancel(name) {
  clearTimeout(timers[name]);
  delete timers[name];
}

followCustomCss(show);
addEventListener("resize", show);
// A new key changes only the fragment, which would not load the page again.
addEventListener("hashchange", () => location.reload());
whenWorded(() => (document.title = tr("Pursuit overlay")));
const options = withWords({
  address: ROOT.href.replace(/\/$/, ""),
  table: location.pathname.split("/").at(-1) ?? "",
  hello: { key: location.hash.slice(1) },
  onUpdate: hear,
  onState: linkChanged,
});
const link = new Link(options);

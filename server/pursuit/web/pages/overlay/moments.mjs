/** @import {Card, ChaseEvent} from "../../foundry/scripts/shared/types.mjs" */
import { el } from "../../foundry/scripts/shared/dom.mjs";
import { drawFace } from "./face.mjs";
import { measure, part } from "./parts.mjs";

/** @typedef {{look: string, title: string, weight: number, detail?: string}} Billing */
/** @typedef {Billing & {who: string[]}} Moment */

export const MOMENT_MS = 2800;
const MOST_QUEUED = 2;
const MOST_FACES = 3;

/** @type {Record<string, Billing>} By event type. When too much happens at once, the lightest are left out. */
const BILLINGS = {
  caught: { look: "doom", title: "Caught", weight: 9 },
  down: { look: "doom", title: "Down", weight: 8 },
  grab: { look: "grab", title: "Grabbed", weight: 7 },
  found: { look: "grab", title: "Found", weight: 7 },
  escaped: { look: "dawn", title: "Escaped", weight: 6 },
  freed: { look: "slip", title: "Torn free", weight: 5 },
  fight: { look: "grab", title: "Turns to fight", weight: 4 },
  hide: { look: "hush", title: "Hiding", weight: 2 },
  still: { look: "hush", title: "Don’t breathe", weight: 1 },
  halt: { look: "hush", title: "It stops", weight: 2 },
  drop: { look: "hazard", title: "Lets go", weight: 2 },
  uncharted: { look: "hush", title: "Into the dark", weight: 2 },
};

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {ChaseEvent[]} events
 * @param {Card} card
 * @returns {Moment[]} In the order that they happened. Runners who share a fate share a moment.
 */
export function momentsOf(events, card) {
  /** @type {Map<string, Moment>} */
  const moments = new Map();
  for (const event of events) {
    const billing = bill(event, card);
    if (!billing) continue;
    const others = moments.get(billing.title)?.who ?? [];
    const who = event.who ? [...others, event.who] : others;
    moments.set(billing.title, { ...billing, who, detail: others.length ? undefined : billing.detail });
  }
  const all = [...moments.values()];
  // The track already shows how the wait ended, so it is too late for suspense.
  const timely = all.filter(({ look }) => look !== "hush" || all.every((other) => other.look === "hush"));
  const heaviest = timely.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_QUEUED);
  return timely.filter((moment) => heaviest.includes(moment));
}

/**
 * Drops whatever was showing or queued, so that the banners never fall behind play.
 * @param {Moment[]} moments
 * @param {Card} card
 */
export function playMoments([moment, ...rest], card) {
  clearMoments();
  if (!moment) return;
  part(".moments").append(drawMoment(moment, card));
  part("main").dataset.moment = moment.look;
  timer = setTimeout(() => playMoments(rest, card), MOMENT_MS);
}

/** Takes down the banner, and those queued behind it. */
export function clearMoments() {
  clearTimeout(timer);
  part(".moments").replaceChildren();
  delete part("main").dataset.moment;
}

/**
 * @param {ChaseEvent} event
 * @param {Card} card
 * @returns {Billing | undefined}
 */
function bill({ type, tone, name = "", text = "" }, { track }) {
  if (type === "hazard" || type === "obstacle") {
    const heading = `${name.replace(/[.!]+$/, "")}! `;
    const detail = text.startsWith(heading) ? text.slice(heading.length) : text;
    return { look: tone === "good" ? "slip" : "hazard", title: name, weight: 3, detail };
  }
  if (type === "began" && track?.kind === "road")
    return { look: "hush", title: "The long road", weight: 3, detail: text };
  if (type === "began" || type === "target") return { look: "run", title: "Run", weight: 3, detail: text };
  if (type === "grab" && tone === "good") return { look: "slip", title: "Slipped away", weight: 5 };
  if (type === "travel" && tone === "good") return { look: "dawn", title: "Arrived", weight: 6 };
  if (type === "drop") return { ...BILLINGS.drop, detail: text };
  return BILLINGS[type];
}

/**
 * @param {Moment} moment
 * @param {Card} card
 * @returns {HTMLElement}
 */
function drawMoment({ look, title, detail, who }, { rows }) {
  const cast = rows.filter((row) => who.includes(row.id));
  const faces = cast.slice(0, MOST_FACES).map((row) => drawFace(el("div", { class: "face" }), row));
  const names = cast.length > MOST_FACES ? `${cast.length} runners` : cast.map((row) => row.name).join(" · ");
  const words = [el("p", { class: "who" }, names), el("h2", {}, title), el("p", { class: "detail" }, detail)];
  const banner = el("div", { class: "moment", "data-look": look }, el("div", { class: "faces" }, ...faces));
  banner.append(el("div", { class: "words" }, ...words));
  return measure(banner, { lasts: MOMENT_MS, letters: title.length });
}

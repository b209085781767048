/** @import {Card, Row, Update} from "../foundry/scripts/shared/types.mjs" */
import { drawMeter, drawStory } from "../foundry/scripts/shared/card.mjs";
import { el } from "../foundry/scripts/shared/dom.mjs";
import { Link } from "../foundry/scripts/shared/link.mjs";

const LINGER_MS = 20_000;

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Map<string, HTMLElement>} Lanes are kept between updates, so that runners glide. */
let lanes = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let curtain;

/** @param {Update} update */
function show({ events, view }) {
  const card = view.cards.at(-1);
  // An ending stays up for a while, but only for those who saw it happen.
  if (card && !card.live && !events.length && curtain) return;
  clearTimeout(curtain);
  curtain = card?.live ? undefined : setTimeout(() => (part("main").hidden = true), LINGER_MS);
  part("main").hidden = !card || !(card.live || events.length);
  if (!card) return;

  part("h1").textContent = card.title;
  part("header p").textContent = card.subtitle;
  lanes = new Map(card.rows.map((row) => [row.id, drawLane(card, row)]));
  if ([...lanes.values()].some((lane) => !lane.isConnected) || lanes.size !== part(".lanes").childElementCount) {
    part(".lanes").replaceChildren(...lanes.values());
  }
  const story = view.cards.flatMap((each) => each.story);
  part("footer").replaceChildren(drawStory(story.filter(({ seq }) => seq === story.at(-1)?.seq).slice(-3)) ?? "");
}

/**
 * @param {Card} card
 * @param {Row} row
 * @returns {HTMLElement}
 */
function drawLane({ track }, row) {
  const marks = ["pursuer", "goal", "runner"].map((name) => el("span", { class: name }));
  const lane = lanes.get(row.id) ?? el("div", { class: "lane" }, el("div", {}), el("div", {}, ...marks), el("div", {}));
  const [name, strip, standing] = lane.children;
  lane.dataset.status = row.status;
  lane.style.setProperty("--length", String(track?.length ?? 1));
  lane.style.setProperty("--place", String(row.place ?? 0));
  name.replaceChildren(el("strong", {}, row.name));
  strip.className = "track";
  standing.replaceChildren(el("span", { class: "standing" }, row.standing), row.meter ? drawMeter(row.meter) : "");
  return lane;
}

new Link({
  address: new URL("..", location.href).href.replace(/\/$/, ""),
  table: location.pathname.split("/").at(-1) ?? "",
  hello: { key: location.hash.slice(1) },
  onUpdate: show,
  onState: (state) => state === "refused" && (part("main").hidden = true),
});

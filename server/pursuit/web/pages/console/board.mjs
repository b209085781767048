// The round as a table: each place and its ways once, and against them each runner's number or choice.
/** @import {Press} from "../../foundry/shared/buttons.mjs" */
/** @import {OpenWay, PartyPart} from "../../foundry/shared/replies.mjs" */
/** @import {Button, Card, Row} from "../../foundry/shared/types.mjs" */
import { drawButtons, drawFold } from "../../foundry/shared/buttons.mjs";
import { drawMeter } from "../../foundry/shared/card.mjs";
import { el } from "../../foundry/shared/dom.mjs";
import { identify } from "../../foundry/shared/patch.mjs";
import { drawPortrait } from "../../foundry/shared/portrait.mjs";
import { setNumbers } from "../../foundry/shared/track/elements.mjs";
import { drawDiceBox } from "../../foundry/shared/typed-dice.mjs";
import { address } from "../page.mjs";

/** Beside the ways there is room for this many other buttons. The rest are folded away. */
const MAX_BESIDE = 2;
const MAX_FACES = 6;

/**
 * @param {Card} card
 * @param {Press} press
 * @returns {HTMLElement}
 */
export function drawBoard(card, press) {
  const parts = card.live ? (card.track?.parts ?? []) : [];
  const elsewhere = card.rows.filter(({ id }) => !parts.some(({ who }) => who.includes(id)));
  const title = el("h2", {}, el("strong", {}, card.title), " ", el("span", {}, card.subtitle));
  const summary = card.summary?.map((line) => el("p", {}, line));
  return el(
    "section",
    { class: "pursuit-card board", "data-live": card.live, "data-split": parts.length > 1 },
    el("header", {}, title, card.odds && el("small", {}, card.odds), drawWaiting(card)),
    summary && el("div", { class: "pursuit-summary" }, ...summary),
    ...parts.map((part) => drawPlace(card, part, press)),
    elsewhere.length > 0 && el("div", { class: "place" }, ...elsewhere.map((row) => drawRow(card, row, [], press))),
  );
}

/**
 * @param {Card} card
 * @param {Row} row
 * @returns {HTMLElement}
 */
function drawFace({ scene }, { id, image }) {
  return drawPortrait(scene?.cast.find((actor) => actor.id === id) ?? { initials: "", colour: 0 }, image, address);
}

/**
 * @param {Card} card
 * @returns {HTMLElement | false}
 */
function drawWaiting(card) {
  const faces = card.rows.filter(({ waiting }) => waiting).slice(0, MAX_FACES).map((row) => drawFace(card, row));
  const words = el("span", {}, card.waiting);
  return Boolean(card.waiting) && el("p", { class: "pursuit-waiting", title: card.waiting }, ...faces, words);
}

/**
 * @param {Card} card
 * @param {PartyPart} part
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawPlace(card, { name, text, behind, who, ways }, press) {
  const rows = card.rows.filter(({ id }) => who.includes(id));
  const heads = ways.map((way) => {
    const apart = way.branch !== ways[0].branch;
    const words = [el("strong", {}, way.name), " ", el("small", {}, way.note)];
    return el("p", { class: "way", "data-apart": apart, title: apart && "This way leads somewhere else." }, ...words);
  });
  const beside = ways.length > 0 && rows.some((row) => sortButtons(row, ways).beside.length);
  const place = el(
    "div",
    { class: "place pursuit-place", "data-beside": beside },
    text && el("p", { class: "read-out" }, text),
    el("div", { class: "heads" }, el("h3", {}, name, " ", el("small", {}, behind)), ...heads),
    ...rows.map((row) => drawRow(card, row, ways, press)),
  );
  return setNumbers(place, { ways: ways.length || 1 });
}

/**
 * Says where each of a runner's buttons goes.
 * @param {Row} row
 * @param {OpenWay[]} ways
 * @returns {Record<"onWays" | "across" | "beside" | "folded", Button[]>} With no way to take, they go `across` the ways.
 */
function sortButtons(row, ways) {
  // A referee has the Stunt button, and nobody to send an idea to.
  const all = row.buttons.filter(({ command }) => command?.action !== "ask");
  const onWays = all.filter(({ need, command }) => need && ways.some(({ id }) => id === command?.way));
  const usual = all.filter((each) => !onWays.includes(each) && !each.rare && !each.group);
  const [across, beside] = onWays.length ? [[], usual.filter(({ inputs }) => !inputs).slice(0, MAX_BESIDE)] : [usual, []];
  const shown = [...onWays, ...across, ...beside];
  const folded = all.filter((each) => !shown.includes(each)).map((each) => ({ ...each, rare: false }));
  return { onWays, across, beside, folded };
}

/**
 * @param {Card} card
 * @param {Row} row
 * @param {OpenWay[]} ways
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawRow(card, row, ways, press) {
  const { onWays, across, beside, folded } = sortButtons(row, ways);
  const prompt = row.prompt && el("p", { class: "pursuit-prompt" }, row.prompt);
  const told = card.story.findLast(({ who }) => who === row.id);
  const inColumns = onWays.length > 0 || (!row.waiting && ways.some(({ who }) => who.includes(row.id)));
  const latest = !row.waiting && told && el("p", { class: "told", "data-tone": told.tone }, told.text);
  const others = beside.map((each) => ({ ...each, hint: [each.note, each.hint].filter(Boolean).join(" ") }));
  const cells = inColumns
    ? [...ways.map((way) => drawCell(card, row, way, press)), el("div", { class: "beside" }, drawButtons(others, press))]
    : [el("div", { class: "across" }, prompt, drawButtons(across, press), latest)];
  const more = drawButtons(folded, press);
  const tools = el(
    "div",
    { class: "tools" },
    ...(row.inputs ?? []).map((input) => drawDiceBox({ ...input, blank: "Dice" }, row.buttons[0]?.command ?? {})),
    drawButtons(row.tools ?? [], press),
    more && drawFold(JSON.stringify(["more", row.id, card.id, row.prompt]), "More", more),
  );
  const note = [row.note, row.odds_note].filter(Boolean).join(" · ");
  const who = el(
    "div",
    { class: "who" },
    drawFace(card, row),
    el("p", {}, el("strong", { title: row.name }, row.name), " ", el("span", {}, row.standing)),
    el("p", {}, row.meter && drawMeter(row.meter), " ", el("small", { title: note }, note)),
  );
  const state = { "data-status": row.status, "data-waiting": row.waiting, role: "group", "aria-label": row.name };
  return identify(el("div", { class: "pursuit-row", ...state }, who, ...cells, tools, inColumns && prompt), ["row", row.id]);
}

/**
 * Draws what a runner needs on a way, as the button that takes it, or else what came of taking it.
 * @param {Card} card
 * @param {Row} row
 * @param {OpenWay} way
 * @param {Press} press
 * @returns {HTMLElement}
 */
function drawCell({ story }, row, way, press) {
  const offered = row.buttons.find(({ need, command }) => need && command?.way === way.id);
  const taker = offered && drawButtons([{ ...offered, note: offered.skill, hint: offered.note }], press);
  if (taker) {
    taker.querySelector("span")?.classList.add("unseen");
    taker.querySelector("span")?.after(" ", el("b", {}, offered.need));
    return el("div", { class: "cell" }, taker);
  }
  if (!way.who.includes(row.id)) return el("div", { class: "cell" });
  const own = story.filter(({ who }) => who === row.id);
  const die = own.flatMap(({ rolls = [] }) => rolls).findLast(({ sides, dropped }) => sides === 20 && !dropped);
  const words = own.map(({ text }) => text).join("\n");
  const mark = { class: "chosen", "data-tone": own.at(-1)?.tone, title: words };
  const name = el("span", { class: "unseen" }, way.name);
  return el("div", { class: "cell" }, el("p", mark, name, " ", die ? `Rolled ${die.faces[0]}` : "Taken"));
}

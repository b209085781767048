// The round as a table: each place and its ways once, and against them each runner's number or choice.
/** @import {Press} from "../../foundry/shared/buttons.mjs" */
/** @import {OpenWay, PartyPart} from "../../foundry/shared/replies.mjs" */
/** @import {Button, Card, Row} from "../../foundry/shared/types.mjs" */
import { drawButtons, drawFold, unfolded } from "../../foundry/shared/buttons.mjs";
import { drawMeter, drawSummary, refereesButtons } from "../../foundry/shared/card.mjs";
import { el } from "../../foundry/shared/dom.mjs";
import { tr, trAs } from "../../foundry/shared/language.mjs";
import { identify } from "../../foundry/shared/patch.mjs";
import { drawPortrait } from "../../foundry/shared/portrait.mjs";
import { setNumbers } from "../../foundry/shared/track/elements.mjs";
import { drawDiceBox } from "../../foundry/shared/typed-dice.mjs";
import { address } from "../page.mjs";

const MAX_FACES = 6;
/** A longer name gives way to its short form. */
const MAX_NAME = 12;

/** @param {EventTarget | null} spared A row's More covers other rows, so it shuts unless this is inside it. */
function shutFolds(spared) {
  for (const fold of document.querySelectorAll(".board .tools details[open]:not(details *)")) {
    if (!fold.contains(/** @type {Node | null} */ (spared))) fold.querySelector("summary")?.click();
  }
}
addEventListener("pointerdown", ({ target }) => shutFolds(target));
addEventListener("keydown", ({ key }) => key === "Escape" && shutFolds(null));

/**
 * @param {Card} card
 * @param {Press} press
 * @returns {HTMLElement}
 */
export function drawBoard(card, press) {
  const parts = card.live ? (card.track?.parts ?? []) : [];
  const elsewhere = card.rows.filter(({ id }) => !parts.some(({ who }) => who.includes(id)));
  const title = el("h2", {}, el("strong", {}, card.title), " ", el("span", {}, card.subtitle));
  const meter = card.track?.meter;
  const shared = [meter && drawMeter(meter), card.odds && el("small", {}, card.odds)].filter(Boolean);
  return el(
    "section",
    { class: "pursuit-card board", "data-live": card.live, "data-split": parts.length > 1 },
    el("header", {}, title, shared.length > 0 && el("p", { class: "shared" }, ...shared), drawWaiting(card)),
    drawSummary(card),
    ...parts.map((part) => drawPlace(card, part, press)),
    elsewhere.length > 0 && el("div", { class: "place" }, ...elsewhere.map((row) => drawRow(card, row, [], press))),
  );
}

/**
 * @param {Card} card
 * @param {Row} row
 * @returns {HTMLElement}
 */
function drawFace(card, row) {
  return drawPortrait(actorOf(card, row) ?? { initials: "", colour: 0 }, row.image, address);
}

const actorOf = (/** @type {Card} */ { scene }, /** @type {Row} */ row) => scene?.cast.find(({ id }) => id === row.id);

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
    const title = apart && tr("This way leads somewhere else.");
    return el("p", { class: "way", "data-apart": apart, title }, ...words);
  });
  const beside = rows.some((row) => sortButtons(card, row, ways).beside.length);
  const heading = el("h3", {}, name, " ", el("small", { title: behind }, behind));
  const place = el(
    "div",
    { class: "place pursuit-place", "data-beside": beside },
    el("div", { class: "heads" }, heading, text && el("p", { class: "read-out" }, text), ...heads),
    ...rows.map((row) => drawRow(card, row, ways, press)),
  );
  return setNumbers(place, { ways: ways.length || 1 });
}

/**
 * Says where each of a runner's buttons goes.
 * @param {Card} card
 * @param {Row} row
 * @param {OpenWay[]} ways
 * @returns {Record<"onWays" | "across" | "beside" | "folded", Button[]>} With no way to take, they go `across`.
 */
function sortButtons({ track }, row, ways) {
  const all = refereesButtons(row);
  const onWays = all.filter(({ need, command }) => need && ways.some(({ id }) => id === command?.way));
  const usual = all.filter((each) => !onWays.includes(each) && !each.rare && !each.group);
  const across = onWays.length ? [] : usual;
  // A split party's rows are lower, so that all of its places fit.
  const room = (track?.parts?.length ?? 0) > 1 ? 1 : 2;
  const beside = usual.filter((each) => !across.includes(each) && !each.inputs).slice(0, room);
  const shown = [...onWays, ...across, ...beside];
  const folded = unfolded(all.filter((each) => !shown.includes(each)));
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
  const { onWays, across, beside, folded } = sortButtons(card, row, ways);
  const taken = ways.find(({ who }) => who.includes(row.id));
  const state = { "data-status": row.status, "data-waiting": row.waiting, role: "group", "aria-label": row.name };
  const drawn = el("div", { class: "pursuit-row", ...state }, drawWho(card, row));
  if (onWays.length || (taken && !row.waiting)) {
    const others = beside.map((each) => ({ ...each, hint: [each.label, each.note].join("\n") }));
    drawn.append(...ways.map((way) => drawCell(card, row, way, press)));
    drawn.append(el("div", { class: "beside" }, drawButtons(others, press)));
  } else drawn.append(el("div", { class: "across" }, drawLead(card, row, taken), drawButtons(across, press)));
  const more = drawButtons(folded, press);
  const tools = el(
    "div",
    { class: "tools" },
    ...(row.inputs ?? []).map((input) => drawDiceBox({ ...input, blank: tr("Dice") }, row.buttons[0]?.command ?? {})),
    drawButtons(row.tools ?? [], press),
    more && drawFold(JSON.stringify(["more", row.id, card.id, row.prompt]), tr("More"), more),
  );
  drawn.append(tools);
  return identify(drawn, ["row", row.id]);
}

/**
 * @param {Card} card
 * @param {Row} row
 * @returns {HTMLElement}
 */
function drawWho(card, row) {
  const name = (row.name.length > MAX_NAME && actorOf(card, row)?.short) || row.name;
  const note = [row.note, row.odds_note].filter(Boolean).join(" · ");
  return el(
    "div",
    { class: "who", title: [row.name, row.standing, note, row.prompt].filter(Boolean).join("\n") },
    drawFace(card, row),
    el("p", {}, el("strong", {}, name), " ", el("span", {}, row.standing)),
    el("p", {}, row.meter && drawMeter(row.meter), " ", el("small", {}, note)),
  );
}

/**
 * Draws what a runner must decide, or else the last that was told of them. A bargain's buttons say the rest of it.
 * @param {Card} card
 * @param {Row} row
 * @param {OpenWay | undefined} taken
 * @returns {HTMLElement | undefined}
 */
function drawLead(card, row, taken) {
  if (!row.waiting) {
    const told = card.story.findLast(({ who }) => who === row.id);
    return told && el("p", {}, told.text);
  }
  const prompt = row.shortfall ? actorOf(card, row)?.standing : row.prompt;
  if (prompt) return el("p", { class: "pursuit-prompt" }, taken && el("small", {}, taken.name), " ", prompt);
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
  const rolls = own.flatMap((event) => event.rolls ?? []);
  const die = rolls.findLast((roll) => roll.name === `run:${row.id}` && !roll.dropped);
  const words = own.map(({ text }) => text).join("\n");
  const mark = { class: "chosen", "data-tone": own.at(-1)?.tone, title: words };
  const name = el("span", { class: "unseen" }, way.name);
  const outcome = die ? tr("Rolled {face}", { face: die.faces[0] }) : trAs("a way that was chosen", "Taken");
  return el("div", { class: "cell" }, el("p", mark, name, " ", outcome));
}

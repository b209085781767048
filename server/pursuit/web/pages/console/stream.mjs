// The Stream tab: what is on air, the overlay's link, its looks, and a preview.
/** @import {Input, Json} from "../../foundry/shared/types.mjs" */
import { button, el } from "../../foundry/shared/dom.mjs";
import { drawField } from "../../foundry/shared/form.mjs";
import { tr, trLater } from "../../foundry/shared/language.mjs";
import { address, attempt } from "../page.mjs";
import { whenWorded, worded } from "../words.mjs";
import { desk, drawSection, link } from "./desk.mjs";
import { copy, drawRevoke } from "./links.mjs";
import { makeOnAir } from "./on-air.mjs";

const PREVIEW_WIDTH = 1280;
const ADVICE = trLater(
  "Paste the link into a Browser source in OBS 31 or later, at 1920 by 1080. It lasts from week to week.",
);

const frame = worded(el("iframe", { tabindex: -1 }), () => tr("A preview of the overlay"), "title");
const screen = el("div", { class: "screen" }, frame);
const fields = el("div", { class: "pursuit-form" });
const hide = button({}, () => save({ overlay_hidden: !desk.latest?.view.overlay.hidden }));
const onAir = makeOnAir();
/** @type {HTMLElement[]} */
let sections = [];
/** The settings for which the form was last fetched. */
let fetchedFor = "";

new ResizeObserver(() => frame.style.setProperty("scale", String(screen.clientWidth / PREVIEW_WIDTH))).observe(screen);

whenWorded(() => {
  const copyLink = () => attempt(async () => copy(address + (await overlayPath())));
  const warning = tr("The overlay in OBS goes blank until you give it the new link.");
  sections = [
    drawSection(tr("Preview"), screen),
    drawSection(
      tr("The overlay"),
      onAir,
      hide,
      el("p", {}, tr(ADVICE)),
      button({ class: "primary" }, copyLink, tr("Copy link")),
      fields,
      drawRevoke(({ role }) => role === "overlay", warning),
    ),
  ];
});

// Another console, or Foundry, may change the settings while this tab is open.
desk.onUpdate.push(({ view: { overlay } }) => {
  hide.textContent = overlay.hidden ? tr("Show the overlay") : tr("Hide the overlay");
  if (fields.isConnected && fetchedFor !== JSON.stringify(overlay)) attempt(refresh);
});

/** @returns {Promise<HTMLElement[]>} */
export async function streamTab() {
  await refresh();
  return sections;
}

/** Draws the form and the preview from the settings as the service has them. */
async function refresh() {
  fetchedFor = JSON.stringify(desk.latest?.view.overlay);
  const [path, { buttons }] = await Promise.all([overlayPath(), link.call("panel", { name: "stream" })]);
  /** @type {Input[]} */
  const inputs = buttons[0].inputs;
  const focused = fields.querySelector(":focus")?.getAttribute("name");
  fields.replaceChildren(...inputs.map(drawSetting));
  /** @type {HTMLElement | null} */ (fields.querySelector(`[name="${focused}"]`))?.focus();

  const { value, choices = [] } = /** @type {Input} */ (inputs.find(({ path }) => path[0] === "overlay_sample"));
  const [none, first] = choices;
  const source = address + path.replace("#", `?preview=${value === none.value ? first.value : value}#`);
  if (frame.getAttribute("src") !== source) frame.src = source;
}

/**
 * @param {Input} input
 * @returns {HTMLElement} A field that sends its own value, and no other, when it is changed.
 */
function drawSetting(input) {
  /** @type {Json} */
  const change = {};
  const field = drawField(input, change);
  field.addEventListener("change", () => save(change));
  return field;
}

/** @param {Json} change */
async function save(change) {
  if (!(await attempt(() => link.call("settings", change)))) await refresh().catch(() => undefined);
}

/** @returns {Promise<string>} */
async function overlayPath() {
  return (await link.call("overlay-link")).path;
}

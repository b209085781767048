// The Stream tab: the overlay's link, its looks, and a preview.
/** @import {Input, Json} from "../../foundry/scripts/shared/types.mjs" */
import { button, el } from "../../foundry/scripts/shared/dom.mjs";
import { drawField } from "../../foundry/scripts/shared/form.mjs";
import { address, attempt } from "../page.mjs";
import { drawSection, link } from "./desk.mjs";
import { copy, drawRevoke } from "./links.mjs";

const PREVIEW_WIDTH = 1280;

/** @returns {Promise<HTMLElement[]>} */
export async function streamTab() {
  const [{ id, path }, { buttons }] = await Promise.all([
    link.call("overlay-link"),
    link.call("panel", { name: "stream" }),
  ]);
  /** @type {Input[]} */
  const inputs = buttons[0].inputs;
  /** @type {Json} */
  const chosen = {};
  const frame = el("iframe", { title: "A preview of the overlay", tabindex: -1 });
  let previewed = "";
  const preview = () => {
    const { value, choices = [] } = /** @type {Input} */ (inputs.find(({ path }) => path[0] === "overlay_sample"));
    const sample = chosen.overlay_sample ?? value;
    const ruleset = sample === choices[0].value ? choices[1].value : sample;
    if (ruleset !== previewed) frame.src = address + path.replace("#", `?preview=${(previewed = ruleset)}#`);
  };
  const screen = el("div", { class: "screen" }, frame);
  new ResizeObserver(() => frame.style.setProperty("scale", String(screen.clientWidth / PREVIEW_WIDTH))).observe(
    screen,
  );
  const fields = el("div", { class: "pursuit-form" }, ...inputs.map((input) => drawField(input, chosen)));
  fields.addEventListener("change", () => attempt(() => link.call("settings", chosen).then(preview)));
  preview();
  return [
    drawSection("Preview", screen),
    drawSection(
      "The overlay",
      el("p", {}, "Paste the link into a Browser source in OBS, at 1920 by 1080. It lasts from week to week."),
      button({ class: "primary" }, () => copy(address + path), "Copy link"),
      fields,
      drawRevoke([id], "The overlay in OBS goes blank until you give it the new link."),
    ),
  ];
}

/** @import {Update} from "../../foundry/shared/types.mjs" */
import { el } from "../../foundry/shared/dom.mjs";
import { desk } from "./desk.mjs";

/** @returns {HTMLElement} A line that says what the stream is showing. It keeps itself current, so make it once. */
export function makeOnAir() {
  const line = el("p", { class: "on-air" });
  const show = (/** @type {Update} */ { view: { overlay } }) => {
    line.dataset.showing = overlay.on_air;
    line.textContent = overlay.notice;
  };
  desk.onUpdate.push(show);
  if (desk.latest) show(desk.latest);
  return line;
}

import { el } from "./dom.mjs";
import { drawFace } from "./track/face.mjs";

/**
 * Draws someone's face beside their name, where it says nothing more to a screen reader.
 * @param {{initials: string, colour: number}} actor
 * @param {string | null | undefined} image Its address, which may be relative to the service's.
 * @param {string} service The service's address.
 * @returns {HTMLElement}
 */
export function drawPortrait(actor, image, service) {
  const url = image && URL.canParse(image, `${service}/`) ? new URL(image, `${service}/`).href : undefined;
  return drawFace(el("span", { class: "pursuit-face", "aria-hidden": "true" }), actor, url);
}

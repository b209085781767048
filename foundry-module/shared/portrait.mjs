import { el } from "./dom.mjs";
import { drawFace } from "./track/face.mjs";

/**
 * @param {string | null | undefined} image Its address, which may be relative to the service's.
 * @param {string | URL} root The service's address, with a closing slash.
 * @returns {string | undefined} The picture's URL, if there is one that makes a URL.
 */
export function pictureUrl(image, root) {
  return image && URL.canParse(image, root) ? new URL(image, root).href : undefined;
}

/**
 * Draws someone's face beside their name, where it says nothing more to a screen reader.
 * @param {{initials: string, colour: number}} actor
 * @param {string | null | undefined} image
 * @param {string} service The service's address.
 * @returns {HTMLElement}
 */
export function drawPortrait(actor, image, service) {
  const url = pictureUrl(image, `${service}/`);
  return drawFace(el("span", { class: "pursuit-face", "aria-hidden": "true" }), actor, url);
}

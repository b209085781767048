/** @import {Actor} from "../replies.mjs" */
import { el } from "../dom.mjs";
import { setNumbers } from "./elements.mjs";

const PIXELS = 320;
const MAX_CACHED = 200;

/** @type {Map<string, Promise<HTMLImageElement | undefined>>} */
const pictures = new Map();

/**
 * Shows initials on the actor's own colour, and then the portrait if it loads. It needs face.css.
 * @param {HTMLElement} face
 * @param {Pick<Actor, "initials" | "colour">} actor
 * @param {string | null | undefined} image A URL.
 * @returns {HTMLElement} The face.
 */
export function drawFace(face, { initials, colour }, image) {
  const shows = JSON.stringify([initials, image]);
  setNumbers(face, { colour });
  if (face.dataset.shows === shows) return face;
  face.dataset.shows = shows;
  face.replaceChildren(el("span", {}, initials));
  if (image)
    load(image).then((picture) => picture && face.dataset.shows === shows && face.replaceChildren(still(picture)));
  return face;
}

/**
 * @param {string} image
 * @returns {Promise<HTMLImageElement | undefined>} Nothing if it cannot be loaded.
 */
function load(image) {
  if (pictures.size > MAX_CACHED) pictures.clear();
  const loading =
    pictures.get(image) ??
    download(image).catch(() => {
      pictures.delete(image);
      return undefined;
    });
  pictures.set(image, loading);
  return loading;
}

/**
 * @param {string} image
 * @returns {Promise<HTMLImageElement>}
 */
async function download(image) {
  const picture = el("img", { referrerpolicy: "no-referrer", src: image });
  await picture.decode();
  return picture;
}

/**
 * A canvas holds one frame, so an animated token cannot keep OBS drawing. Tall art is cropped to its head.
 * @param {HTMLImageElement} picture
 * @returns {HTMLCanvasElement}
 */
function still(picture) {
  const canvas = el("canvas", { width: PIXELS, height: PIXELS });
  const zoom = PIXELS / Math.min(picture.width, picture.height);
  const [width, height] = [picture.width * zoom, picture.height * zoom];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, (PIXELS - width) / 2, (PIXELS - height) / 8, width, height);
  return canvas;
}

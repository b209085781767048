/** @import {Figure} from "../../foundry/scripts/shared/types.mjs" */
import { el } from "../../foundry/scripts/shared/dom.mjs";
import { ROOT } from "./parts.mjs";

const PIXELS = 320;
const MOST_KEPT = 200;

/** @type {Map<string, Promise<HTMLImageElement | undefined>>} */
const pictures = new Map();
const letters = new Intl.Segmenter();

/**
 * Shows initials, and then the portrait if it loads.
 * @param {HTMLElement} face
 * @param {Figure} figure
 * @returns {HTMLElement}
 */
export function drawFace(face, { name, image }) {
  const shows = JSON.stringify([name, image]);
  if (face.dataset.shows === shows) return face;
  face.dataset.shows = shows;
  face.replaceChildren(el("span", {}, initials(name)));
  if (image)
    load(image).then((picture) => picture && face.dataset.shows === shows && face.replaceChildren(still(picture)));
  return face;
}

/**
 * @param {string} name
 * @returns {string}
 */
function initials(name) {
  const words = name.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’]*/gu) ?? [name];
  const [first, ...rest] = words.map((word) => Array.from(letters.segment(word), ({ segment }) => segment));
  return (first[0] ?? "?").toUpperCase() + (rest.at(-1)?.[0].toUpperCase() ?? first[1] ?? "");
}

/**
 * @param {string} image
 * @returns {Promise<HTMLImageElement | undefined>}
 */
function load(image) {
  if (pictures.size > MOST_KEPT) pictures.clear();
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
  const picture = el("img", { referrerpolicy: "no-referrer", src: new URL(image, ROOT).href });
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

/** @import {Poster} from "../replies.mjs" */
import { el } from "../dom.mjs";
import { showStyled } from "./elements.mjs";
import { drawSilhouette } from "./silhouette.mjs";

/** @typedef {Pick<Poster, "terrain"> & Partial<Pick<Poster, "silhouette" | "count" | "hunt">>} Picture */

const STYLES = ["palette.css", "scenery.css", "poster.css"];

/**
 * Draws a still of a chase that has yet to start: its scenery, and the other side's silhouette.
 * It fills its element's height, and is painted only once it is in sight, since a gallery may have hundreds.
 * @param {Picture} picture
 * @returns {HTMLElement}
 */
export function drawPoster({ terrain, silhouette, count = 1, hunt }) {
  const element = el("span", { class: "pursuit-poster", "aria-hidden": "true", "data-terrain": terrain });
  const paint = () => {
    const sky = el("div", { class: "sky" }, el("div", { class: "far" }), el("div", { class: "near" }));
    const side = silhouette && el("div", { class: "side", "data-fleeing": hunt }, drawSilhouette(silhouette, count));
    showStyled(element.attachShadow({ mode: "open" }), STYLES, el("div", { class: "frame" }, sky, side));
  };
  const watcher = new IntersectionObserver((seen) => {
    if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    paint();
  });
  watcher.observe(element);
  return element;
}

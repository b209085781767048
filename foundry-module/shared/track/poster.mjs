/** @import {Poster} from "../replies.mjs" */
import { el } from "../dom.mjs";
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
    const sheets = STYLES.map((name) => el("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href }));
    const sky = el("div", { class: "sky" }, el("div", { class: "far" }), el("div", { class: "near" }));
    const side = silhouette && el("div", { class: "side", "data-fleeing": hunt }, drawSilhouette(silhouette, count));
    const frame = el("div", { class: "frame", hidden: true }, sky, side);
    element.attachShadow({ mode: "open" }).append(...sheets, frame);
    const loaded = sheets.map((sheet) => new Promise((resolve) => sheet.addEventListener("load", resolve)));
    Promise.all(loaded).then(() => (frame.hidden = false));
  };
  const watcher = new IntersectionObserver((seen) => {
    if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    paint();
  });
  watcher.observe(element);
  return element;
}

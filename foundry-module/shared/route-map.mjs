// Draws the map of a route, which the service has laid out. It holds secrets.
/** @import {MapArrow, MapBox, RouteMap} from "./replies.mjs" */
import { button, el } from "./dom.mjs";

/** How far a map shrinks to fit its column, before it scrolls instead. */
const SMALLEST = 0.8;
const ARROWHEAD = 7;

/**
 * @typedef {object} MapOptions
 * @property {string} label What a screen reader calls the map.
 * @property {string | null} [current] The id of the place to mark.
 * @property {(place: string) => unknown} [choose] Makes the places buttons.
 */

/**
 * @param {RouteMap} map
 * @param {MapOptions} options
 * @returns {HTMLElement}
 */
export function drawRouteMap(map, options) {
  const { width, height, places, ways, warnings } = map;
  const boxes = places.map((box) => {
    const faults = warnings.filter(({ place }) => place !== null && place === box.id).map(({ text }) => text);
    const { x, y } = box;
    return svg("foreignObject", { x, y, width: box.width, height: box.height }, drawBox(box, faults, options));
  });
  // The ways that were taken are drawn last, over any that they meet.
  const arrows = ways.toSorted((a, b) => Number(a.kind === "taken") - Number(b.kind === "taken")).map(drawArrow);
  const picture = svg("svg", { width, viewBox: `0 0 ${width} ${height}`, role: "none" }, ...arrows, ...boxes);
  picture.style.minWidth = `${width * SMALLEST}px`;
  const tabindex = options.choose ? undefined : 0;
  return el("div", { class: "pursuit-route-map", role: "group", "aria-label": options.label, tabindex }, picture);
}

/**
 * @param {MapBox} box
 * @param {string[]} faults
 * @param {MapOptions} options
 * @returns {HTMLElement}
 */
function drawBox({ id, name, kind, note, reached, labels }, faults, { current, choose }) {
  const attributes = {
    class: "pursuit-map-box",
    title: [name, note, ...labels.map(({ text }) => text), ...faults].filter(Boolean).join("\n"),
    "data-place": id ?? undefined,
    "data-kind": kind,
    "data-reached": reached,
    "data-warned": faults.length > 0,
    "aria-current": id !== null && id === current && "true",
  };
  const parts = labels.flatMap((label) => {
    const part = el("span", { "data-label": label.kind }, el("span", {}, label.text.replaceAll(" ×", "\u00a0×")));
    part.style.setProperty("--lines", String(label.lines));
    return [" ", part];
  });
  const content = [el("strong", {}, el("span", {}, name)), ...parts];
  if (!choose || id === null) return el("div", attributes, ...content);
  return button(attributes, () => void choose(id), ...content);
}

/**
 * @param {MapArrow} arrow
 * @returns {SVGElement}
 */
function drawArrow({ name, points, kind }) {
  const [tipX = 0, tipY = 0] = points.at(-1) ?? [];
  const base = tipY - Math.sign(tipY - (points[0]?.[1] ?? 0)) * ARROWHEAD;
  const path = points.map(([x, y = 0], index) => {
    const [fromX, fromY] = points[index - 1] ?? [];
    if (fromY === undefined) return `M${x},${y}`;
    const toY = y === tipY ? base : y;
    const middle = (fromY + toY) / 2;
    return `C${fromX},${middle} ${x},${middle} ${x},${toY}`;
  });
  return svg(
    "g",
    { class: "pursuit-map-way", "data-kind": kind, "aria-hidden": "true" },
    svg("title", {}, name),
    svg("path", { d: path.join("") }),
    svg("polygon", { points: `${tipX},${tipY} ${tipX - 4},${base} ${tipX + 4},${base}` }),
  );
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

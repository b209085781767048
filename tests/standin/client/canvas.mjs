// The canvas: one scene scaled to fit, with tokens to select and target.
import { element, styled } from "./dom.mjs";
import { callHook } from "./hooks.mjs";
import { Container, PAINT } from "./pixi.mjs";
import { currentUser, SOURCE, state } from "./state.mjs";
import { strict } from "./strict.mjs";

const REPAINT_MS = 40;
const enabled = !new URLSearchParams(location.search).has("noCanvas");
const board = document.getElementById("board");
const controlled = new Set();
const discs = new Map();
let scene = null;
let stage = null;
let ready = false;

class Token extends Container {
  #document;

  /** @param {import("./scenes.mjs").TokenDocument} document */
  constructor(document) {
    super();
    this.#document = document;
  }

  get document() { return this.#document; }
  get w() { return this.#document.width * this.#document.parent.grid.size; }
  get h() { return this.#document.height * this.#document.parent.grid.size; }
}

const layer = strict("canvas.tokens", {
  get controlled() { return [...controlled]; },
  get placeables() { return [...state.placeables.values()]; },
});

export const canvas = strict("canvas", {
  get ready() { return ready; },
  get scene() { return scene; },
  get tokens() { return enabled ? layer : undefined; },
});

/** @param {Token} token */
function paint(token) {
  const { name, x, y, hidden, disposition } = token.document;
  const disc = styled(discs.get(token), { left: x, top: y, width: token.w, height: token.h });
  disc.hidden = hidden && !currentUser().isGM;
  disc.dataset.disposition = disposition;
  disc.classList.toggle("hidden", hidden);
  disc.classList.toggle("controlled", controlled.has(token));
  disc.classList.toggle("targeted", state.targets.has(token));
  const picture = element("div", {}, element("span", { className: "name" }, name), token[PAINT]());
  if (picture.innerHTML !== disc.innerHTML) disc.replaceChildren(...picture.children);
}

/** @param {Token} token */
function refresh(token) {
  callHook("refreshToken", token, strict("refreshToken flags", {}));
  paint(token);
}

/** @param {Token[]} tokens */
function control(tokens) {
  const affected = new Set([...controlled, ...tokens]);
  controlled.clear();
  for (const token of tokens) controlled.add(token);
  affected.forEach(refresh);
}

/** @param {import("./scenes.mjs").TokenDocument} document */
export function drawToken(document) {
  if (document.parent !== scene) return;
  const token = new Token(document);
  const disc = element("div", {
    className: "token",
    onclick(event) {
      event.stopPropagation();
      if (document.isOwner) control(event.shiftKey ? [...controlled, token] : [token]);
    },
    oncontextmenu(event) {
      event.preventDefault();
      if (!state.targets.delete(token)) state.targets.add(token);
      refresh(token);
    },
  });
  disc.dataset.tokenId = document.id;
  stage.append(disc);
  discs.set(token, disc);
  state.placeables.set(document.id, token);
  callHook("drawToken", token);
  refresh(token);
}

/** @param {import("./scenes.mjs").TokenDocument} document */
export function refreshToken(document) {
  if (document.object) refresh(document.object);
}

/** @param {import("./scenes.mjs").TokenDocument} document */
export function eraseToken(document) {
  const token = document.object;
  if (!token) return;
  discs.get(token).remove();
  for (const holder of [discs, controlled, state.targets]) holder.delete(token);
  state.placeables.delete(document.id);
  token.destroy({ children: true });
}

/** @returns {HTMLElement[]} */
function scenery() {
  const { sceneX: left, sceneY: top, sceneWidth: width, sceneHeight: height, size } = scene.dimensions;
  const grid = scene.grid.isGridless ? { backgroundImage: "none" } : { backgroundSize: `${size}px ${size}px` };
  const walls = scene[SOURCE].walls.map(([[x1, y1], [x2, y2]]) => styled(element("div", { className: "wall" }), {
    left: x1, top: y1, width: Math.hypot(x2 - x1, y2 - y1), rotate: `${Math.atan2(y2 - y1, x2 - x1)}rad`,
  }));
  return [styled(element("div", { className: "map" }), { left, top, width, height, ...grid }), ...walls];
}

/** Centre the map in the board, with a margin of one grid space. */
function fit() {
  if (!scene) return;
  const { sceneX, sceneY, sceneWidth, sceneHeight, size } = scene.dimensions;
  const scale = Math.min(board.clientWidth / (sceneWidth + 2 * size), board.clientHeight / (sceneHeight + 2 * size));
  styled(stage, {
    left: board.clientWidth / 2 - (sceneX + sceneWidth / 2) * scale,
    top: board.clientHeight / 2 - (sceneY + sceneHeight / 2) * scale,
    scale: String(scale),
  });
}

/** @param {import("./scenes.mjs").Scene | undefined} next */
export function view(next) {
  if (!enabled || !next) return;
  ready = false;
  for (const token of layer.placeables) eraseToken(token.document);
  scene = next;
  stage = element("div", { className: "stage" }, ...scenery());
  board.replaceChildren(stage);
  fit();
  for (const document of scene.tokens) drawToken(document);
  ready = true;
  callHook("canvasReady", canvas);
}

board.onclick = () => control([]);
addEventListener("resize", fit);
// Display objects change without telling anyone, so like PIXI this repaints on a timer.
setInterval(() => state.placeables.forEach(paint), REPAINT_MS);

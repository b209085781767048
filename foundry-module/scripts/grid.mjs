// A scene as rows and columns of spaces, whatever its grid.
/** @import {Pair} from "./token-layout.mjs" */

/** @typedef {{x: number, y: number}} Point */

/**
 * Gives the map's size in whole spaces, and converts between a space and the pixel at its top-left corner.
 * @param {Scene.Implementation} scene
 * @returns {{map: Pair, spaceAt: (corner: Point) => Pair, cornerOf: (space: Pair) => Point}}
 */
export function spacesOf({ grid, dimensions: { sceneX, sceneY, sceneWidth, sceneHeight, size } }) {
  if (!grid.isHexagonal) {
    // Aligning a map by hand shifts its edges, and leaves the grid's lines where they were.
    const [left, top] = [sceneX, sceneY].map((edge) => Math.ceil(edge / size) * size);
    return {
      map: [Math.floor((sceneX + sceneWidth - left) / size), Math.floor((sceneY + sceneHeight - top) / size)],
      spaceAt: ({ x, y }) => [(x - left) / size, (y - top) / size],
      cornerOf: ([across, down]) => ({ x: left + across * size, y: top + down * size }),
    };
  }
  // The hexes along the edges hang over them, so the course keeps one space in.
  const top = grid.getOffset({ x: sceneX, y: sceneY });
  const bottom = grid.getOffset({ x: sceneX + sceneWidth, y: sceneY + sceneHeight });
  const [i, j] = [top.i + 2, top.j + 2];
  return {
    map: [Math.max(1, bottom.j - j - 1), Math.max(1, bottom.i - i - 1)],
    spaceAt({ x, y }) {
      const offset = grid.getOffset({ x: x + size / 2, y: y + size / 2 });
      return [offset.j - j, offset.i - i];
    },
    cornerOf: ([across, down]) => grid.getTopLeftPoint({ i: i + down, j: j + across }),
  };
}

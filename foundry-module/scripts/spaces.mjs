// A scene as rows and columns of spaces, whatever its grid.
/** @import {Pair} from "./course.mjs" */

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Scene.Implementation} scene
 * @returns {{map: Pair, spaceAt: (corner: Point) => Pair, cornerOf: (space: Pair) => Point}}
 */
export function spacesOf({ grid, dimensions: { sceneX, sceneY, sceneWidth, sceneHeight, size } }) {
  if (!grid.isHexagonal) {
    return {
      map: [Math.floor(sceneWidth / size), Math.floor(sceneHeight / size)],
      spaceAt: ({ x, y }) => [(x - sceneX) / size, (y - sceneY) / size],
      cornerOf: ([across, down]) => ({ x: sceneX + across * size, y: sceneY + down * size }),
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

// Square, gridless, and hexagonal in rows (types 2 and 3) or columns (4 and 5).
import { strict, violation } from "./strict.mjs";

/**
 * @param {{size: number, type: number}} source
 * @returns {object}
 */
export function gridOf(source) {
  const { size, type } = source;
  const columns = type >= 4;
  const tall = (size * 2) / Math.sqrt(3);
  const hexOnly = () => {
    if (type < 2) throw violation("unknown use of offsets on a grid that is not hexagonal");
  };
  // `line` counts rows, or columns, and `step` counts along one. Every other line is shifted by half a space.
  const corner = (line, step) => [(step - ((line + type) % 2) / 2) * size, line * tall * 0.75 - tall / 4];
  return strict("Scene.grid", {
    ...source,
    isGridless: type === 0,
    isHexagonal: type >= 2,
    getTopLeftPoint({ i, j }) {
      hexOnly();
      const [along, across] = columns ? corner(j, i) : corner(i, j);
      return columns ? { x: across, y: along } : { x: along, y: across };
    },
    getOffset({ x, y }) {
      hexOnly();
      const [along, across] = columns ? [y, x] : [x, y];
      const line = Math.round((across - tall / 4) / (tall * 0.75));
      const step = Math.floor((along - corner(line, 0)[0]) / size);
      return columns ? { i: step, j: line } : { i: line, j: step };
    },
  });
}

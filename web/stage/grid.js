import { CELL_COLORS } from "../canvas/palette.js";
import { count } from "../format.js";
import { squares } from "./layout.js";

/** @import { Rect } from "../canvas/pen.js" */
/** @import { Frame } from "./draw.js" */

/** Past this, one square stands for several workers. */
const MOST_SQUARES = 3000;
const LEGEND = 22;
const IDLE = "tp";

/**
 * Draws many workers as small squares, an idle one smaller than a busy one, above a legend with the counts.
 * @param {Frame} frame
 * @param {Rect} area
 */
export function drawGrid({ pen, scene, text, targets }, area) {
  const { ctx, palette } = pen;
  const { cells } = scene.snapshot;
  const stride = Math.ceil(cells.length / MOST_SQUARES);
  const shown = Math.ceil(cells.length / stride);
  const grid = { ...area, h: area.h - LEGEND };
  const { columns, side } = squares(grid, Math.ceil(shown / 50) * 50);

  /** @type {Record<string, number>} */
  const totals = {};
  for (const letter of cells) totals[letter] = (totals[letter] ?? 0) + 1;
  const letters = Object.keys(CELL_COLORS).filter((letter) => letter in totals);
  for (const letter of letters) {
    const size = Math.max(1, Math.floor(side * (IDLE.includes(letter) ? 0.5 : 0.82)));
    const inset = (side - size) / 2;
    ctx.fillStyle = palette[CELL_COLORS[letter]];
    for (let i = 0; i < shown; i++) {
      if (cells[i * stride] !== letter) continue;
      const x = Math.round(grid.x + (i % columns) * side + inset);
      ctx.fillRect(x, Math.round(grid.y + Math.floor(i / columns) * side + inset), size, size);
    }
  }

  const named = letters.filter((letter) => letter in text.cells);
  const width = Math.min(130, area.w / named.length);
  const y = area.y + area.h - 7;
  named.forEach((letter, i) => {
    const x = area.x + 6 + i * width;
    const size = IDLE.includes(letter) ? 5 : 9;
    pen.box({ x: x - size / 2, y: y - size / 2, w: size, h: size }, { fill: CELL_COLORS[letter], radius: 1 });
    pen.text(`${text.cells[letter]} ${count(totals[letter])}`, x + 9, y, { size: 11, width: width - 18 });
  });
  targets.push({
    ...grid,
    cellAt: (x, y) => (Math.floor((y - grid.y) / side) * columns + Math.floor((x - grid.x) / side)) * stride,
  });
}

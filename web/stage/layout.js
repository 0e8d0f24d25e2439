/** @import { Point, Rect } from "../canvas/pen.js" */

/**
 * @typedef {object} Layout
 * @property {boolean} narrow The workers are below the questions, not beside them.
 * @property {number} width
 * @property {number} height
 * @property {Rect[]} boxes The caller, then the four questions.
 * @property {Point[]} stops Where a task rests in each box.
 * @property {Rect} queue
 * @property {Rect} pool
 * @property {Point[][]} exits The way out of questions 1 to 3, by depth.
 * @property {Point[]} outlet The way from the queue's head to the workers.
 */

/**
 * @param {number} width
 * @returns {Layout}
 */
export function layoutStage(width) {
  const narrow = width < 540;
  const boxWidth = narrow ? Math.min(160, width * 0.47) : Math.min(210, Math.max(158, width * 0.23));
  const [boxHeight, pitch] = narrow ? [42, 52] : width < 760 ? [50, 68] : [54, 75];
  const boxes = [0, 1, 2, 3, 4].map((i) => ({ x: 1, y: 1 + i * pitch, w: boxWidth, h: boxHeight }));
  const column = 4 * pitch + boxHeight;
  const right = boxWidth + 1;
  const stops = boxes.map(({ y, h }) => ({ x: right - (narrow ? 18 : 24), y: y + h / 2 }));

  const poolWidth = Math.round(width * (width < 760 ? 0.37 : 0.41));
  const pool = narrow
    ? { x: 1, y: column + 14, w: width - 2, h: 184 }
    : { x: width - poolWidth - 1, y: 1, w: poolWidth, h: column };
  const margin = narrow ? 10 : Math.max(12, (pool.x - right) * 0.11);
  const queueEnd = narrow ? width - 26 : pool.x - margin;
  const queueHeight = narrow ? 36 : 46;
  const queue = { x: right + margin, y: stops[2].y - queueHeight / 2, w: queueEnd - right - margin, h: queueHeight };

  /** @type {(from: number, y: number, turn: number) => Point[]} */
  const toPool = (from, y, turn) => [
    { x: from, y },
    ...(narrow
      ? [
          { x: turn, y },
          { x: turn, y: pool.y },
        ]
      : [{ x: pool.x, y }]),
  ];
  const intoQueue = [right, queue.x].map((x) => ({ x, y: stops[2].y }));
  const exits = [[], toPool(right, stops[1].y, width - 6), intoQueue, toPool(right, stops[3].y, width - 26)];
  const outlet = toPool(queueEnd, stops[2].y, width - 16);
  return { narrow, width, height: pool.y + pool.h + 1, boxes, stops, queue, pool, exits, outlet };
}

/**
 * The part of the pool's panel below its heading.
 * @param {Layout} layout
 * @returns {Rect}
 */
export function floor({ pool, narrow }) {
  const pad = narrow ? 7 : 10;
  return { x: pool.x + pad, y: pool.y + 34, w: pool.w - 2 * pad, h: pool.h - 34 - pad };
}

/**
 * Equal squares, as large as lets `count` of them fill an area.
 * @param {Rect} area
 * @param {number} count
 */
export function squares({ w, h }, count) {
  let columns = Math.ceil(Math.sqrt((count * w) / h));
  while (Math.ceil(count / columns) * (w / columns) > h) columns++;
  return { columns, side: w / columns };
}

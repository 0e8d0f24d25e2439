import { CELL_COLORS } from "../canvas/palette.js";
import { shortName, time } from "../format.js";

/** @import { Pen } from "../canvas/pen.js" */
/** @import { Lane, Timeline } from "../engine/types.js" */
/** @import { Texts } from "../locales/index.js" */

const GUTTER = 84;
const MARGIN = 16;
const TOP = 8;
const AXIS = 22;
const TICKS = 6;
/** @type {Record<string, number[]>} States that are drawn as a line, with its dashes; the rest are bars. */
const LINES = { t: [], p: [3, 5], s: [0, 4] };
/** Seconds between ticks, before they simply double. */
const INTERVALS = [1, 2, 4, 6, 10, 15, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600];

/** What an axis leaves room for, in ms, where a run has no planned end. */
const OPEN_ENDED = 24_000;

/**
 * A time axis that reaches the end of history, and the planned end.
 * @param {number} end
 * @param {number} planned Infinity for none.
 */
export function axisFor(end, planned) {
  const seconds = Math.max(end, Number.isFinite(planned) ? planned : OPEN_ENDED) / 1000 / TICKS;
  const tick =
    1000 * (INTERVALS.find((interval) => interval >= seconds) ?? 3600 * 2 ** Math.ceil(Math.log2(seconds / 3600)));
  return { tick, extent: tick * TICKS };
}

/** @param {Timeline} timeline */
const pitchOf = ({ lanes }) => Math.max(12, Math.min(22, 108 / Math.max(1, lanes.length)));

/** @param {Timeline} timeline */
export const lanesHeight = (timeline) => TOP + Math.max(108, 12 * timeline.lanes.length) + AXIS;

/**
 * @param {Timeline} timeline
 * @param {number} y
 * @returns {Lane | undefined}
 */
export const laneAt = (timeline, y) => timeline.lanes[Math.floor((y - TOP) / pitchOf(timeline))];

/**
 * Draws a lane for each worker over the whole run; what lies after `now` is pale.
 * @param {Pen} pen
 * @param {number} width
 * @param {{timeline: Timeline, now: number, end: number, axis: ReturnType<typeof axisFor>, workers: number}} run
 * @param {Texts["time"]} text
 */
export function drawLanes(pen, width, { timeline, now, end, axis, workers }, text) {
  const { tick, extent } = axis;
  const pitch = pitchOf(timeline);
  const bottom = lanesHeight(timeline) - AXIS;
  /** @param {number} ms */
  const xOf = (ms) => GUTTER + (ms / extent) * (width - GUTTER - MARGIN);
  /** @param {number} x */
  const upright = (x) => [TOP - 2, bottom + 2].map((y) => ({ x, y }));

  for (let i = 0; i <= TICKS; i += width < 460 ? 2 : 1) {
    const x = Math.round(xOf(i * tick)) + 0.5;
    pen.faded(0.7, () => pen.line(upright(x), "line", { width: 1 }));
    pen.text(time(i * tick), i === TICKS ? width : x, bottom + 14, {
      size: 11,
      align: i === TICKS ? "right" : "center",
    });
  }
  if (!timeline.lanes.length && !workers)
    pen.text(text.noLanes, xOf(extent / 2), (TOP + bottom) / 2, { align: "center" });

  timeline.lanes.forEach((lane, i) => {
    const y = TOP + (i + 0.5) * pitch;
    pen.text(shortName(lane.name), 0, y, { mono: true, size: pitch < 16 ? 10 : 11, width: GUTTER - 10 });
    drawLane(pen, lane, { y, thickness: Math.round(pitch * 0.66), xOf, end, width }, text);
  });

  const x = xOf(now);
  const future = { x, y: TOP, w: width - x, h: bottom - TOP };
  if (now < end) pen.faded(0.62, () => pen.box(future, { fill: "surface", radius: 0 }));
  pen.line(upright(x), "accent");
  pen.token({ x, y: 5 }, 5, "accent", "");
}

/**
 * @param {Pen} pen
 * @param {Lane} lane
 * @param {{y: number, thickness: number, xOf: (ms: number) => number, end: number, width: number}} place
 * @param {Texts["time"]} text
 */
function drawLane(pen, { spans }, { y, thickness, xOf, end, width }, text) {
  const { ctx, palette } = pen;
  let painted = 0;
  spans.forEach(([from, cell, task], i) => {
    const color = CELL_COLORS[cell];
    const left = xOf(from);
    if (i === spans.length - 1 && (cell === "x" || cell === "c")) {
      const [mark, word] = cell === "x" ? ["→", text.retired] : ["×", text.crashed];
      pen.text(left + 64 < width ? `${mark} ${word}` : mark, left + 3, y, { size: 10, weight: 600, color });
      return;
    }
    const right = xOf(spans[i + 1]?.[0] ?? end);
    const w = right - left;
    if (w <= 0 || right < painted) return;
    if (w < 8) {
      // Slivers are many, so each pixel is painted once, and cheaply.
      const h = cell in LINES ? 2 : thickness;
      painted = Math.ceil(right);
      ctx.fillStyle = palette[color];
      ctx.fillRect(Math.floor(left), y - h / 2, painted - Math.floor(left) - (w < 4 ? 0 : 1), h);
    } else if (cell in LINES) {
      const points = [left + 1, right - 1].map((x) => ({ x, y }));
      pen.line(points, color, { width: cell === "t" ? 1.5 : 2, dash: LINES[cell] });
      const call = cell === "t" ? "take()" : cell === "p" ? "poll()" : text.spinning;
      if (w < 64 || thickness < 11) return;
      pen.box({ x: left + w / 2 - 23, y: y - 5, w: 46, h: 10 }, { fill: "surface", radius: 0 });
      pen.text(call, left + w / 2, y, { mono: true, size: 10, color, align: "center", width: 42 });
    } else {
      pen.box({ x: left + 0.5, y: y - thickness / 2, w: w - 1, h: thickness }, { fill: color, radius: 3 });
      if (task && thickness >= 11 && w > 10 + 7 * String(task).length) {
        pen.text(String(task), left + 5, y + 0.5, { size: 10, weight: 700, color: "on-color" });
      }
    }
  });
}

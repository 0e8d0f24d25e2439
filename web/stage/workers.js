import { count, countdown, shortName, ticking } from "../format.js";
import { drawGrid } from "./grid.js";
import { floor, squares } from "./layout.js";
import { FAREWELL } from "./scene.js";
import { drawTask, progress } from "./task.js";

/** @import { Color } from "../canvas/palette.js" */
/** @import { Point, Rect } from "../canvas/pen.js" */
/** @import { WorkerState, WorkerView } from "../engine/types.js" */
/** @import { Frame } from "./draw.js" */

/** @type {Record<WorkerState, {color: Color, glyph?: string, alert?: boolean}>} */
const LOOKS = {
  starting: { color: "accent", alert: true },
  running: { color: "running" },
  waiting: { color: "waiting" },
  seeking: { color: "accent", glyph: "?" },
  take: { color: "take", glyph: "zZ" },
  poll: { color: "poll" },
  spin: { color: "queued", glyph: "CPU" },
  waking: { color: "accent", glyph: "!", alert: true },
  retiring: { color: "poll", glyph: "→", alert: true },
  crashed: { color: "rejected", glyph: "×", alert: true },
};
const GAP = 6;

/**
 * Draws the pool: cards for a few workers, dials for dozens, and a grid for thousands.
 * @param {Frame} frame
 * @returns {(worker: number | null | undefined) => Point} Where a worker holds its task.
 */
export function drawWorkers(frame) {
  const { pen, layout, scene, text } = frame;
  const { pool: panel } = layout;
  const { pool, workers, cells, state } = scene.snapshot;
  const size = scene.poolSize;
  pen.box(panel, { fill: "sunken", stroke: "line", radius: 12 });
  const heading = text.workers(size, count(size));
  const bounds = `core ${count(pool.core)} · max ${count(pool.max)}`;
  const half = panel.w / 2 - 14;
  pen.text(heading, panel.x + 14, panel.y + 19, { size: 13, weight: 700, color: "ink", width: half });
  pen.text(state === "RUNNING" ? bounds : state, panel.x + panel.w - 14, panel.y + 19, {
    align: "right",
    width: half,
    color: state === "RUNNING" ? "muted" : "rejected",
  });

  const area = floor(layout);
  if (cells.length > workers.length) {
    drawGrid(frame, area);
    return () => ({ x: area.x + area.w / 2, y: area.y + area.h / 2 });
  }

  const { items } = scene.workers;
  const room = state === "RUNNING" ? pool.max - size : 0;
  const { columns, w, h, cards, seats } = seating(area, Math.max(items.length, Math.min(pool.max, 4)), room > 0);
  /** @param {number} index */
  const corner = (index) => {
    const seat = Math.min(index, seats - 1);
    return { x: area.x + (seat % columns) * (w + GAP), y: area.y + Math.floor(seat / columns) * (h + GAP) };
  };
  // A dial has no room for a name, but a large one has room for its number.
  const tag = !cards && w >= 34 ? 9 : 0;
  const radius = cards ? Math.min(21, h / 2 - 4, w / 10) : w / 2 - 2 - tag / 2;
  /** @param {Point} at */
  const dial = ({ x, y }) => ({ x: x + (cards ? radius + (w < 200 ? 7 : 11) : w / 2), y: y + (h - tag) / 2 });

  if (cards && room > 0 && items.length < seats) {
    // It takes the rest of its row, and at the start of a row all that is left of the floor.
    const { x, y } = corner(items.length);
    const vacant = { x, y, w: area.x + area.w - x, h: x === area.x ? area.y + area.h - y : h };
    pen.faded(0.55, () => pen.box(vacant, { stroke: "take", dash: [3, 5] }));
    pen.text(text.room(count(room)), x + vacant.w / 2, y + vacant.h / 2, { align: "center", width: vacant.w - 12 });
  }
  for (const worker of items) {
    const card = { ...scene.workers.position(worker.id, corner), w, h };
    /** @type {WorkerView} */
    const shown = scene.flying(worker.task) ? { ...worker, state: "starting" } : worker;
    frame.targets.push({ ...card, worker: worker.id });
    pen.faded((3 * scene.lingers(worker.id)) / FAREWELL, () => {
      if (cards) drawCard(frame, shown, card, dial(card).x + radius + (w < 200 ? 7 : 12));
      if (tag) pen.text(`#${worker.id}`, card.x + w / 2, card.y + h - 2, { size: 9, align: "center", width: w });
      drawDial(frame, shown, dial(card), radius);
    });
  }
  return (worker) => dial(scene.workers.position(worker, corner));
}

/**
 * @param {Rect} area
 * @param {number} workers
 * @param {boolean} spare Whether to leave a seat free, where that costs no column.
 */
function seating(area, workers, spare) {
  const mostRows = Math.floor((area.h + GAP) / (32 + GAP));
  const columns = Math.ceil(workers / mostRows);
  const w = (area.w + GAP) / columns - GAP;
  if (w >= (columns > 2 ? 138 : 118)) {
    const rows = Math.min(mostRows, Math.ceil((workers + (spare && workers > 4 ? 1 : 0)) / columns));
    return { cards: true, columns, w, h: Math.min(74, (area.h + GAP) / rows - GAP), seats: rows * columns };
  }
  // Rounding up keeps the dials from changing size with every worker.
  const seats = Math.ceil(workers / 12) * 12;
  const grid = squares({ ...area, w: area.w + GAP, h: area.h + GAP }, seats);
  return { cards: false, columns: grid.columns, w: grid.side - GAP, h: grid.side - GAP, seats };
}

/**
 * @param {Frame} frame
 * @param {WorkerView} worker
 * @param {Rect} card
 * @param {number} left Where its text starts.
 */
function drawCard({ pen, scene, text }, worker, card, left) {
  const { color, alert } = LOOKS[worker.state];
  pen.box(card, { fill: "surface", tint: alert ? color : undefined, stroke: alert ? color : "line" });
  const middle = card.y + card.h / 2;
  const spread = card.h < 40 ? 7 : 9;
  const right = card.x + card.w - 8;
  const beside = card.w >= 300;
  // Where only one fits, why a worker is leaving matters more than its last hook.
  const hook = beside || scene.lingers(worker.id) === Infinity ? scene.hook(worker.id) : undefined;
  const width = right - left;
  pen.text(width < 92 ? shortName(worker.name) : worker.name, left, middle - spread, {
    mono: true,
    size: 13,
    color: "ink",
    width: width - (beside ? 112 : 0),
  });
  if (hook) {
    const w = Math.min(width, hook.length * 6.6 + 12);
    const pill = { x: beside ? right - w : left, y: middle + (beside ? -spread : spread) - 9, w, h: 17 };
    pen.box(pill, { tint: "accent", radius: 9 });
    pen.text(hook, pill.x + w / 2, pill.y + 9, { mono: true, size: 11, color: "accent", align: "center", width: w });
  }
  if (hook && !beside) return;
  const remaining = ticking((worker.until ?? 0) - scene.snapshot.now);
  const status = text.status(worker, remaining, width < 150);
  pen.text(status, left, middle + spread, { color: worker.state === "running" ? "muted" : color, width });
}

/**
 * @param {Frame} frame
 * @param {WorkerView} worker
 * @param {Point} center
 * @param {number} radius
 */
function drawDial(frame, worker, center, radius) {
  const { pen, scene } = frame;
  const { now } = scene.snapshot;
  const { state, task, child } = worker;
  const { color, glyph } = LOOKS[state];
  const width = radius > 15 ? 3.5 : 2.5;
  const done = progress(worker, now);
  pen.ring(center, radius, "line", { width });
  if (state === "running" || state === "waking") pen.ring(center, radius, color, { share: done, width });
  else if (state === "poll") pen.ring(center, radius, color, { from: done, share: 1 - done, width });
  else if (state === "spin") pen.ring(center, radius, color, { from: scene.still ? 0 : now / 400, share: 0.3, width });
  else if (state === "waiting") pen.ring(center, radius, color, { width, dash: [1, 7] });

  const held = child && !scene.flying(child) ? child : task;
  if (held && !scene.flying(held)) {
    drawTask(frame, held, center, radius - width - 2, held === child ? "running" : color);
    return;
  }
  const label = state === "poll" ? countdown((worker.until ?? now) - now) : glyph;
  const size = Math.round(radius * (label?.length === 1 ? 0.95 : 0.62));
  if (label)
    pen.text(label, center.x, center.y + 0.5, { align: "center", size, weight: 700, color, width: radius * 1.5 });
}

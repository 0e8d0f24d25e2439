import { between, ease } from "../canvas/pen.js";
import { drawTask } from "./task.js";

/** @import { Color } from "../canvas/palette.js" */
/** @import { Point } from "../canvas/pen.js" */
/** @import { Frame } from "./draw.js" */
/** @import { Flight } from "./scene.js" */

/** @type {Record<Flight["leg"], Color>} */
const COLORS = { ask: "accent", take: "queued", evict: "rejected", back: "queued", drop: "rejected" };

/**
 * Draws each task that is on its way.
 * @param {Frame} frame
 * @param {(index: number) => Point} queuePlace
 * @param {(worker: number | null | undefined) => Point} workerPlace
 */
export function drawFlights(frame, queuePlace, workerPlace) {
  const { pen, layout, scene } = frame;
  const { stops, exits, outlet } = layout;
  const radius = layout.narrow ? 12 : 15;

  /** @param {Flight} flight Gives its way on from the last question, if it asks any. */
  const way = ({ leg, depth, event }) => {
    const aside = { x: stops[4].x + 44, y: stops[4].y };
    if (leg === "take") return [queuePlace(0), ...outlet, workerPlace(event.worker)];
    if (leg === "evict") return [queuePlace(0), aside];
    if (leg === "back") return [stops[4], aside, { x: aside.x, y: stops[0].y }, stops[0]];
    if (leg === "drop") return [stops[4], aside];
    if (depth === 4) return [stops[4], stops[4]];
    const out = [stops[depth], ...exits[depth]];
    if (event.reason.startsWith("queued")) return [...out, queuePlace(scene.queueSize)];
    return [...out, ...(depth === 2 ? outlet : []), workerPlace(event.target)];
  };

  for (const flight of scene.flights) {
    const { leg, task, depth, hop, start, end } = flight;
    if (scene.clock < start) continue;
    const hops = (scene.clock - start) / hop;
    const leaves = start + depth * hop;
    const share = (scene.clock - leaves) / (end - leaves);
    const from = Math.floor(hops);
    const at =
      hops < depth ? between(stops[from], stops[from + 1], ease(hops - from)) : along(way(flight), ease(share));
    const vanishes = leg === "drop" || leg === "evict";
    pen.faded(vanishes ? 2.5 * (1 - share) : 1, () => {
      pen.faded(0.18, () => pen.ring(at, radius + 2, COLORS[leg], { width: 5 }));
      drawTask(frame, task, at, radius, COLORS[leg]);
    });
  }
}

/**
 * The point at a share of a path's length.
 * @param {Point[]} path
 * @param {number} share
 */
function along(path, share) {
  const lengths = path.slice(1).map(({ x, y }, i) => Math.hypot(x - path[i].x, y - path[i].y));
  let rest = share * lengths.reduce((sum, length) => sum + length);
  for (const [i, length] of lengths.entries()) {
    if (rest < length) return between(path[i], path[i + 1], rest / length);
    rest -= length;
  }
  return path[path.length - 1];
}

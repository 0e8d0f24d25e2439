import { count, QUEUE_CLASSES, ticking } from "../format.js";
import { drawTask } from "./task.js";

/** @import { Point } from "../canvas/pen.js" */
/** @import { Frame } from "./draw.js" */

/**
 * Draws the queue, head to the right: numbered tasks while they fit, and then a bar with a count.
 * @param {Frame} frame
 * @returns {(index: number) => Point} Where each place in the queue is.
 */
export function drawQueue(frame) {
  const { pen, layout, scene, text } = frame;
  const { queue: box, narrow } = layout;
  const { pool, now } = scene.snapshot;
  const { type, capacity } = pool.queue;
  const size = scene.queueSize;
  const middle = { x: box.x + box.w / 2, y: box.y + box.h / 2 };
  const radius = narrow ? 12 : 15;
  const room = box.w - 12;
  const fits = Math.floor(room / (2 * radius + 3));
  const slots = capacity && capacity <= fits ? Math.max(capacity, Math.min(size, fits)) : fits;
  const pitch = room / slots;
  /** @param {number} index */
  const place = (index) => ({ x: box.x + 6 + room - (Math.min(index, slots - 1) + 0.5) * pitch, y: middle.y });

  const label = { align: /** @type {const} */ ("center"), width: box.w + 12, size: narrow ? 11 : 12 };
  const offset = box.h / 2 + (narrow ? 11 : 15);
  pen.text(QUEUE_CLASSES[type], middle.x, middle.y - offset, { ...label, weight: 600, color: "ink" });
  if (type === "synchronous") {
    pen.box(box, { fill: "surface", stroke: "queued", radius: box.h / 2, dash: [4, 5] });
    pen.text(text.handOff, middle.x, middle.y, { ...label, width: room, color: "queued" });
    pen.text(text.holdsNothing, middle.x, middle.y + offset, label);
    return () => middle;
  }

  const full = capacity !== undefined && size >= capacity;
  pen.box(box, { fill: "surface", tint: "queued", radius: box.h / 2 });
  pen.faded(full ? 1 : 0.4, () => pen.box(box, { stroke: "queued", radius: box.h / 2 }));
  const [head] = scene.queue.items;
  const fill = `${count(size)} / ${capacity === undefined ? "∞" : count(capacity)}`;
  const waited = head && box.w > 170 ? ` · ${text.headWaited(ticking(now - head.since))}` : "";
  pen.text(fill + waited, middle.x, middle.y + offset, { ...label, color: full ? "queued" : "muted" });

  if (slots === capacity) {
    pen.faded(0.45, () => {
      for (let i = size; i < slots; i++) pen.ring(place(i), radius - 1, "queued", { width: 1, dash: [2, 4] });
    });
  }
  const numbered = size > slots ? Math.min(3, Math.floor((slots - 1) / 2)) : slots;
  /** @param {number} index A task from further back glides out from the end of the bar. */
  const shownPlace = (index) => place(Math.min(index, numbered));
  for (const { id } of scene.queue.items.slice(0, numbered)) {
    drawTask(frame, id, scene.queue.position(id, shownPlace), radius, "queued");
  }
  if (size > slots) {
    const track = { x: box.x + 8, y: middle.y - radius, w: room - numbered * pitch - 4, h: 2 * radius };
    // An unbounded queue has no full mark, so its bar nears the end ever more slowly.
    const share = capacity ? Math.min(1, size / capacity) : 1 - 1 / Math.log10(size + 10) ** 1.5;
    const more = `+${count(size - numbered)}`;
    const w = Math.min(track.w, Math.max(track.w * share, more.length * 8 + 16));
    const bar = { ...track, x: track.x + track.w - w, w };
    pen.box(bar, { fill: "queued", radius });
    pen.text(more, bar.x + w / 2, middle.y + 0.5, { align: "center", weight: 700, color: "on-color", width: w - 8 });
  }
  return place;
}

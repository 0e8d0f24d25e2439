import { drawFlights } from "./flights.js";
import { drawQuestions } from "./questions.js";
import { drawQueue } from "./queue.js";
import { drawWorkers } from "./workers.js";

/** @import { Pen, Rect } from "../canvas/pen.js" */
/** @import { Stats } from "../engine/types.js" */
/** @import { Texts } from "../locales/index.js" */
/** @import { Subject } from "../model/player.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

/**
 * Something that can be clicked. In the dense grid, `cellAt` gives the place in `Snapshot.cells`.
 * @typedef {Rect & Subject & {cellAt?: (x: number, y: number) => number}} Target
 */

/**
 * @typedef {object} Picture
 * @property {Pen} pen
 * @property {Layout} layout
 * @property {Scene} scene
 * @property {Texts["stage"]} text
 * @property {Stats} stats
 * @property {Subject | null} [subject] What to mark as selected.
 */

/** @typedef {Picture & {targets: Target[]}} Frame */

/**
 * Draws the stage on any canvas, `layout.width` by `layout.height`.
 * @param {Picture} picture
 * @returns {Target[]} Topmost last.
 */
export function drawStage(picture) {
  /** @type {Frame} */
  const frame = { ...picture, targets: [] };
  drawQuestions(frame);
  const queuePlace = drawQueue(frame);
  const workerPlace = drawWorkers(frame);
  drawFlights(frame, queuePlace, workerPlace);

  const { pen, subject, targets } = frame;
  const chosen = targets.find(({ task, worker }) =>
    task ? task === subject?.task : worker && worker === subject?.worker,
  );
  if (chosen) {
    const { x, y, w, h, task } = chosen;
    pen.box({ x: x - 2, y: y - 2, w: w + 4, h: h + 4 }, { stroke: "ink", radius: task ? w : 12 });
  }
  return targets;
}

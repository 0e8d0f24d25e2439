import { count, POLICY_CLASSES } from "../format.js";
import { drawTask, progress } from "./task.js";

/** @import { Color } from "../canvas/palette.js" */
/** @import { Point } from "../canvas/pen.js" */
/** @import { PoolEvent } from "../engine/types.js" */
/** @import { Frame } from "./draw.js" */

/** @param {Frame} frame Draws the caller, the four questions, and the routes out of them. */
export function drawQuestions(frame) {
  const { pen, layout, scene, text } = frame;
  const { pool } = scene.snapshot;
  const asking = scene.flights.filter(({ leg }) => leg === "ask");
  const shown = scene.decision && !asking.includes(scene.decision) ? [scene.decision, ...asking] : asking;
  const reached = [0, 1, 2, 3, 4].map((i) =>
    shown.findLast(({ depth, start, hop }) => depth >= i && start + i * hop <= scene.clock),
  );
  const flowing = scene.flows.map((until) => until > scene.clock);

  /** @type {(points: Point[], lit: boolean, flows: boolean, color?: Color) => void} */
  const rail = (points, lit, flows, color = "accent") => {
    pen.line(points, lit && !flows ? color : "line");
    if (flows) pen.line(points, color, { width: 5, dash: [0, 13], offset: scene.still ? 0 : -scene.clock / 9 });
  };
  for (let i = 1; i <= 4; i++) {
    rail([layout.stops[i - 1], layout.stops[i]], !!reached[i], flowing.slice(i).includes(true));
    if (i < 4) rail(layout.exits[i], reached[i]?.depth === i, flowing[i]);
  }
  const taking = scene.flights.some(({ leg, start }) => leg === "take" && start <= scene.clock);
  rail(layout.outlet, taking || reached[2]?.event.reason === "handedOff", flowing[0] || flowing[2], "queued");

  drawCaller(frame);
  const { rejected, discarded, decisions } = frame.stats;
  const byCaller = pool.policy === "callerRuns" && !scene.snapshot.shutdown;
  const legs = byCaller ? ["back"] : ["drop", "evict"];
  const toCome = scene.flights.filter(({ leg, start }) => legs.includes(leg) && start > scene.clock).length;
  const turnedAway = Math.max(0, (byCaller ? (decisions["reject.callerRuns"] ?? 0) : rejected + discarded) - toCome);
  const resting = [
    `core = ${count(pool.core)}`,
    "offer(task)",
    `max = ${count(pool.max)}`,
    turnedAway ? (byCaller ? text.runByCaller : text.turnedAway)(count(turnedAway)) : text.noneTurnedAway,
  ];
  [...text.questions, POLICY_CLASSES[pool.policy].replace("Policy", "")].forEach((title, index) => {
    const i = index + 1;
    const box = layout.boxes[i];
    const flight = reached[i];
    const color = i === 4 ? "rejected" : "accent";
    const settles = flight?.depth === i;
    pen.box(box, { fill: "surface", tint: settles ? color : undefined, stroke: settles ? color : "line" });
    const middle = box.y + box.h / 2;
    const left = box.x + (layout.narrow ? 26 : 34);
    const width = box.x + box.w - left - 8;
    const badge = { x: box.x + (layout.narrow ? 14 : 18), y: middle };
    pen.token(badge, layout.narrow ? 7.5 : 9, settles ? color : "take", i);
    pen.text(title, left, middle - 8, { size: layout.narrow ? 12 : 13, weight: 650, color: "ink", width });
    const answered = flight && i < 4;
    pen.text(answered ? answer(frame, flight.event, i, settles) : resting[index], left, middle + 10, {
      color: settles || (i === 4 && turnedAway) ? color : "muted",
      width,
    });
  });
}

/**
 * @param {Frame} frame
 * @param {PoolEvent} event
 * @param {number} question
 * @param {boolean} yes
 */
function answer({ text }, event, question, yes) {
  if (event.refusal === "shutdown") return text.no(text.refusals.shutdown);
  if (question === 2) {
    if (!yes) return text.no(text.refusals[event.refusal ?? "full"]);
    return text.yes(event.reason === "handedOff" ? text.workerWaits : text.hasRoom);
  }
  const [workers, bound] = [event.workers, question === 1 ? event.core : event.max].map(count);
  return yes ? text.yes(`${workers} < ${bound}`) : text.no(`${workers} ≥ ${bound}`);
}

/** @param {Frame} frame */
function drawCaller(frame) {
  const { pen, layout, scene, text } = frame;
  const { callers, busyCallers, backlog, now, rate } = scene.snapshot;
  const box = layout.boxes[0];
  const stop = layout.stops[0];
  const busy = callers.find(({ task }) => !scene.flying(task));
  const pending = scene.flights.filter(({ leg, start }) => leg === "ask" && start > scene.clock).length;
  const held = backlog + callers.reduce((sum, { remaining }) => sum + remaining, pending);

  pen.box(box, { fill: "sunken", tint: busy && "queued", stroke: busy ? "queued" : "line" });
  const width = box.w - (busy ? 54 : 24);
  const title = busy ? text.busyCallers(busyCallers, count(busyCallers)) : text.caller;
  const idle = rate ? text.rate(rate < 10 ? String(+rate.toFixed(2)) : count(rate)) : "execute(task)";
  const detail = held ? text.held(count(held)) : busy ? text.runsItself : idle;
  pen.text(title, box.x + 12, stop.y - 8, { size: layout.narrow ? 12 : 13, weight: 650, color: "ink", width });
  pen.text(detail, box.x + 12, stop.y + 10, { color: busy ? "queued" : "muted", width });
  if (!busy) return;
  const radius = layout.narrow ? 14 : 17;
  pen.ring(stop, radius, "line");
  pen.ring(stop, radius, "running", { share: progress(busy, now) });
  drawTask(frame, busy.task, stop, radius - 4.5, busy.until === null ? "waiting" : "running");
}

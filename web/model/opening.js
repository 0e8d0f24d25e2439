/** @import { Scenario } from "../engine/types.js" */
/** @import { Script } from "./player.js" */

/** @type {Scenario} */
export const openingScenario = { pool: { core: 2, max: 4, keepAlive: "3s", queue: { type: "array", capacity: 3 } } };

const ROUND = 20_000;
/** Two tasks for the core workers, three for the queue, two that overtake it and one too many; then a lull. */
const WAVE = ["10s", "10s", "2s", "2s", "2s", "6s", "6s", "2s"].map((duration, i) => ({
  at: 100 + i * 1100,
  duration,
}));

/** @type {Script} */
export function openingScript(after) {
  const round = Math.floor(after / ROUND) * ROUND;
  const next = WAVE.find(({ at }) => round + at > after);
  const { at, duration } = next ?? WAVE[0];
  return { at: round + at + (next ? 0 : ROUND), tasks: { duration } };
}

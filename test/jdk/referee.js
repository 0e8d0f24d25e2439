import { encode } from "./encode.js";
import { runJava } from "./java.js";

/** @import * as T from "../../web/engine/types.js" */

/** @typedef {{scenario: T.Scenario, times: number[]}} Trial A scenario, and when to look at it, in ms. */

/**
 * Which worker does what, and the id of the task at the head of the queue.
 * @typedef {object} Places
 * @property {{id: number, state: "busy" | "take" | "poll", task: number | null, idleUntil: number | null}[]} workers
 * @property {number | null} head
 */

/**
 * @typedef {object} Result
 * @property {Partial<T.Snapshot>[]} snapshots One for each time, with the fields of a recorded case.
 * @property {Places[]} places One for each time.
 * @property {T.TaskRecord[]} tasks As they stand at the last time.
 */

/**
 * Runs scenarios on the JDK's ThreadPoolExecutor, or on Tomcat's where
 * `pool.eager` is set. Each call starts a JVM, so give it many at once. It
 * throws, with the reason, for a scenario that a real executor cannot run.
 * @param {Trial[]} trials
 * @returns {Result[]}
 */
export function referee(trials) {
  const input = trials.map(({ scenario, times }) => encode(scenario, times)).join("");
  return runJava("Referee", { input, tomcat: trials.some(({ scenario }) => scenario.pool.eager) });
}

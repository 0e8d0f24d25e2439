// Holds the engine against the referee, field for field.

import { encode } from "./encode.js";
import { referee } from "./referee.js";
import { shrink } from "./shrink.js";

/** @import { Result, Trial } from "./referee.js" */
/** @import { Simulation } from "../../web/engine/simulation.js" */
/** @typedef {{simulate(scenario: object): Simulation}} Engine */

/**
 * @param {Engine} engine
 * @param {Trial[]} trials
 * @returns {{mismatches: Trial[], decisions: Record<string, number>}} `decisions` is the engine's count, summed.
 */
export function compare(engine, trials) {
  const decisions = {};
  const mismatches = referee(trials).flatMap((real, i) => {
    const simulated = simulate(engine, trials[i]);
    for (const [name, count] of Object.entries(simulated.decisions)) decisions[name] = (decisions[name] ?? 0) + count;
    return differences(real, simulated).length > 0 ? [trials[i]] : [];
  });
  return { mismatches, decisions };
}

/**
 * Shrinks a mismatch, and describes the smallest scenario that still shows one.
 * @param {Engine} engine
 * @param {Trial} mismatch
 */
export function explain(engine, mismatch) {
  const smallest = shrink(mismatch, (candidates) => {
    const valid = candidates.filter((trial) => isValid(engine, trial));
    const { mismatches } = compare(engine, valid);
    return candidates.map((trial) => mismatches.includes(trial));
  });
  const found = differences(referee([smallest])[0], simulate(engine, smallest));
  return ["The smallest scenario that shows it:", JSON.stringify(smallest.scenario), ...found.slice(0, 5)].join("\n");
}

/** @type {(engine: Engine, trial: Trial) => boolean} */
function isValid(engine, { scenario, times }) {
  try {
    encode(scenario, times);
    engine.simulate(scenario).dispose();
    return true;
  } catch {
    return false;
  }
}

/** @type {(engine: Engine, trial: Trial) => Result & {decisions: Record<string, number>}} */
function simulate(engine, { scenario, times }) {
  const sim = engine.simulate(scenario);
  try {
    const snapshots = times.map((ms) => {
      sim.advanceTo(ms);
      return sim.snapshot({ workers: 10_000, queue: 1 });
    });
    return { snapshots, places: snapshots.map(places), tasks: sim.tasks(), decisions: sim.stats().decisions };
  } catch (cause) {
    throw new Error(`The engine failed on ${JSON.stringify(scenario)}`, { cause });
  } finally {
    sim.dispose();
  }
}

/** @param {import("../../web/engine/types.js").Snapshot} snapshot */
function places({ workers, queue }) {
  const view = ({ id, state, task, until }) => ({
    id,
    state: state === "running" || state === "waiting" ? "busy" : state,
    task,
    idleUntil: state === "poll" ? until : null,
  });
  return { workers: workers.map(view).sort((a, b) => a.id - b.id), head: queue[0]?.id ?? null };
}

/** @type {(real: Result, simulated: Result) => string[]} */
function differences(real, simulated) {
  const found = [];
  const check = (where, expected, actual) => {
    for (const field of Object.keys(expected)) {
      const [java, engine] = [expected[field], actual?.[field]].map((value) => JSON.stringify(value));
      if (java !== engine) found.push(`${where}, ${field}: Java ${java}, engine ${engine}`);
    }
  };
  real.snapshots.forEach((snapshot, i) => {
    check(`at ${snapshot.now} ms`, snapshot, simulated.snapshots[i]);
    check(`at ${snapshot.now} ms`, real.places[i], simulated.places[i]);
  });
  check("tasks", { count: real.tasks.length }, { count: simulated.tasks.length });
  for (const [i, task] of real.tasks.entries()) check(`task ${task.id}`, task, simulated.tasks[i]);
  return found;
}

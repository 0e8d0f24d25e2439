/** @import * as T from "./types.js" */

/**
 * docs/sizing.md describes each field.
 * @typedef {object} StudySpec
 * @property {LoadSpec} load
 * @property {{p99: T.Time, rejectedPercent?: T.Numeric}} target
 * @property {T.PoolSpec} pool
 * @property {boolean} [prestart]
 * @property {T.Numeric} [seed]
 * @property {T.Numeric} [tasks]
 */

/**
 * @typedef {object} LoadSpec
 * @property {T.Numeric} rate
 * @property {T.Duration} duration
 * @property {string} [arrivals]
 * @property {T.Numeric} [callers]
 * @property {T.Numeric} [cpu]
 * @property {T.Numeric} [cores]
 * @property {{rate: T.Numeric, for: T.Time}} [spike]
 * @property {{to: T.Numeric, over: T.Time}} [ramp]
 * @property {T.SlowdownSpec} [slowdown]
 */

/**
 * @typedef {object} Outline
 * @property {T.Scenario & {pool: T.Pool, actions: T.Action[]}} scenario The charted run, in clean form.
 * @property {number} keepAlive The pool's.
 * @property {number} peakAt
 * @property {number} steadyAt When the peak ends; `peakAt` if there is none.
 * @property {number} p99 The target.
 * @property {number} rejected The share that may be rejected.
 * @property {number} threads How many the steady load keeps busy.
 * @property {number} peakThreads
 * @property {number} peakCores
 */

/**
 * It covers the tasks of all its seeds. Each figure is the worse of the peak's and the steady period's.
 * @typedef {object} Verdict
 * @property {boolean} meets
 * @property {boolean} slow It misses the target for p99, or has no p99.
 * @property {boolean} lossy It turns too many tasks away.
 * @property {"stable" | "unsettled" | "overflow" | "unstable"} stability
 * @property {number | null} p50
 * @property {number | null} p99 Null unless the pool is stable and 99% of its tasks ended.
 * @property {number} rejected A share of all tasks, as are the next two.
 * @property {number} unfinished
 * @property {number} byCallers
 * @property {boolean} slowestInPeak
 * @property {boolean} lossiestInPeak
 * @property {number} threads The most that were alive at once.
 * @property {number} utilization The share of its capacity that the steady load asks for.
 * @property {number} tasks How many were judged.
 */

/** @typedef {{threads: number, capacity: number, growth: number, seed: number, tasks: number}} Job */
/** @typedef {Record<string, unknown>} Sample What one job saw: plain data, for `record` alone. */
/** @typedef {{jobs: Job[], progress: number, verdict: Verdict | null, seeds: number}} Check */

/**
 * @typedef {object} Advice
 * @property {"" | "tasks" | "cpu" | "limit" | "chance"} obstacle Why no pool fits; empty if one does.
 * @property {number} threads Core and max alike.
 * @property {number} capacity 0 is a synchronous queue.
 * @property {Verdict} verdict With an obstacle, that of a pool in which nothing waits.
 * @property {Verdict | null} fresh On the fresh seeds.
 * @property {Verdict | null} fewer With one thread fewer.
 * @property {number} seeds
 * @property {number} freshSeeds
 * @property {number} headroom How much more traffic it takes, in percent.
 * @property {number} margin
 * @property {number} threadsForMargin The threads for `margin` percent more traffic, with a queue long
 *   enough; 0 if the headroom covers that, or if more threads would not help.
 */

/**
 * @typedef {object} Sweep
 * @property {Job[]} jobs
 * @property {number} progress
 * @property {Advice | null} advice
 * @property {number[]} threads
 * @property {number[]} capacities
 * @property {(Verdict | null)[][]} cells By capacity, then by threads.
 */

/**
 * One interval, which ends at `at`. Arrivals, throughput and rejections are tasks a second.
 * @typedef {Record<"at" | "arrivals" | "throughput" | "rejected" | "busy" | "workers" | "queued", number>
 *   & Record<"waitP50" | "waitP99" | "latencyP50" | "latencyP99", number | null>} Point
 */

/**
 * One load, one target and one pool. `check()` and `sweep()` list the jobs that they lack; any
 * study of the same spec, on any thread, can `run` one; `record` takes its sample.
 */
export class Study {
  #call;

  /** @param {import("./simulation.js").Call} call Calls an export for this study. */
  constructor(call) {
    this.#call = call;
  }

  /** @returns {Outline} */
  outline() {
    return this.#call("outline");
  }

  /** @returns {Check} Whether the study's pool meets the target, once `jobs` is empty. */
  check() {
    return this.#call("check");
  }

  /** @returns {Sweep} The smallest pool and the map around it, as far as they are known. */
  sweep() {
    return this.#call("sweep");
  }

  /**
   * @param {Job} job
   * @param {{budget?: number}} [options] Take at most `budget` steps.
   * @returns {Sample | null} Null if there is more to do: call again with the same job.
   */
  run(job, { budget = Number.POSITIVE_INFINITY } = {}) {
    return this.#call("run", JSON.stringify(job), budget);
  }

  /**
   * @param {Job} job
   * @param {Sample} sample
   */
  record(job, sample) {
    this.#call("record", JSON.stringify(job), JSON.stringify(sample));
  }

  /**
   * Runs the outline's scenario, for its time series.
   * @param {{budget?: number}} [options] As for `run`.
   * @returns {Point[] | null}
   */
  chart({ budget = Number.POSITIVE_INFINITY } = {}) {
    return this.#call("chart", budget);
  }

  /** Frees the study. Any other call to it then throws. */
  dispose() {
    this.#call("dispose");
  }
}

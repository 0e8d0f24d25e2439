// Predicted beside measured: one seeded load on the engine, then on a real JVM
// pool in real time. Needs `make build` and a JDK, and takes 35 seconds.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { load } from "../../dist/engine.js";

const POOL = { core: 12, max: 20, keepAliveMs: 2000, capacity: 50 };
const END_MS = 60_000;

/** The pool can serve about 305 tasks a second, so the middle third overloads it. */
const LOAD = [
  ["0s", 200],
  ["10s", 400],
  ["20s", 200],
  ["30s", 0],
].map(([at, rate]) => ({ at, do: "traffic", rate, duration: { dist: "lognormal", p50: "40ms", p99: "400ms" } }));

const engine = await load();

// A seed gives every pool the same tasks. One that starts each at once shows their arrivals and durations.
const tasks = simulate({ core: 0, max: 10_000, queue: { type: "synchronous" } }).map(({ startedAt, endedAt }) => ({
  arrival: startedAt,
  duration: endedAt - startedAt,
}));

console.table({ predicted: summary(predictedEnds()), measured: summary(measuredEnds()) });

/** @param {import("../../web/engine/types.js").PoolSpec} pool */
function simulate(pool) {
  const sim = engine.simulate({ seed: 1, pool, actions: LOAD });
  sim.advanceTo(END_MS);
  const records = sim.tasks();
  if (records.length < sim.stats().submitted) throw new Error("The load has more tasks than tasks() returns.");
  sim.dispose();
  return records;
}

/** @returns {(number | null)[]} */
function predictedEnds() {
  const { core, max, keepAliveMs, capacity } = POOL;
  const pool = { core, max, keepAlive: `${keepAliveMs}ms`, queue: { type: "array", capacity } };
  return simulate(pool).map(({ endedAt }) => endedAt);
}

/** @returns {(number | null)[]} */
function measuredEnds() {
  const input = tasks.map(({ arrival, duration }) => `${Math.round(arrival * 1e6)} ${Math.round(duration * 1e6)}\n`);
  const args = [join(import.meta.dirname, "RealTime.java"), POOL.core, POOL.max, POOL.keepAliveMs, POOL.capacity];
  return JSON.parse(execFileSync("java", args.map(String), { input: input.join(""), encoding: "utf8" }));
}

/**
 * Latency runs from when a task was due, so a caller that falls behind hides nothing.
 * @param {(number | null)[]} ends When each task ended; null if it was rejected.
 */
function summary(ends) {
  const latencies = ends.flatMap((end, i) => (end === null ? [] : end - tasks[i].arrival)).sort((a, b) => a - b);
  const percentile = (share) => Number(latencies[Math.ceil(share * latencies.length) - 1].toFixed(1));
  const throughput = (from, to) =>
    Number((ends.filter((end) => end > from && end <= to).length / ((to - from) / 1000)).toFixed(1));
  return {
    tasks: ends.length,
    rejected: ends.length - latencies.length,
    "tasks/s": throughput(0, 30_000),
    "tasks/s in overload": throughput(10_000, 20_000),
    "p50 ms": percentile(0.5),
    "p99 ms": percentile(0.99),
  };
}

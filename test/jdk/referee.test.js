// The referee itself, with no engine in sight.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generate } from "./generate.js";
import { runJava } from "./java.js";
import { referee } from "./referee.js";
import { shrink } from "./shrink.js";

const CASES = join(import.meta.dirname, "../jdk-cases");

test("the referee reproduces every recorded case", () => {
  const names = readdirSync(CASES, { recursive: true }).filter((name) => name.endsWith(".json"));
  const cases = names.map((name) => JSON.parse(readFileSync(join(CASES, name), "utf8")));
  const results = referee(
    cases.map(({ scenario, snapshots }) => ({ scenario, times: snapshots.map(({ now }) => now) })),
  );
  assert.ok(names.length >= 18);
  for (const [i, { snapshots, tasks }] of cases.entries()) {
    assert.deepEqual([names[i], results[i].snapshots, results[i].tasks], [names[i], snapshots, tasks]);
  }
});

test("two runs of the referee agree", () => {
  const trials = generate({ seed: 7, count: 100 });
  assert.deepEqual(referee(trials), referee(trials.toReversed()).toReversed());
});

test("real queues wake their waiters in the order that the referee takes", () => {
  const oldestFirst = [1, 2, 3];
  assert.deepEqual(runJava("WakeOrder"), [
    ["linked", oldestFirst],
    ["array", oldestFirst],
    ["priority", oldestFirst],
    ["fair synchronous", oldestFirst],
    ["synchronous", oldestFirst.toReversed()],
  ]);
});

test("the referee names what it cannot run", () => {
  const pool = { core: 1 };
  const refusals = [
    [{ pool, cores: 2 }, /field cores/],
    [{ pool: { core: 1, wakeUp: "1ms" } }, /wakeUp/],
    [{ pool: { core: 1, queue: { type: "plain" } } }, /plain queue/],
    [{ pool: { core: 1, eager: true, policy: "discard" } }, /eager with discard/],
    [{ pool, actions: [{ do: "traffic", rate: 1 }] }, /random arrivals/],
    [{ pool, actions: [{ do: "traffic", rate: 1, arrivals: "even", ramp: {} }] }, /field ramp/],
    [{ pool, actions: [{ do: "execute", duration: { dist: "exponential", mean: "1s" } }] }, /random duration/],
    [{ pool, actions: [{ do: "execute", at: 5 }] }, /time "5"/],
    [{ pool, actions: [{ do: "slowdown", factor: 2, for: "1s" }] }, /action slowdown/],
  ];
  for (const [scenario, message] of refusals) assert.throws(() => referee([{ scenario, times: [0] }]), message);
  assert.throws(() => referee([{ scenario: { pool }, times: [2, 1] }]), /rising order/);
});

test("the shrinker keeps only what a failure needs", () => {
  const fails = ({ scenario }) => scenario.actions?.some(({ count, throws }) => count > 1 && throws) ?? false;
  const trial = generate({ seed: 1, count: 50 }).find(fails);
  assert.deepEqual(shrink(trial, (trials) => trials.map(fails)).scenario, { actions: [{ count: 2, throws: true }] });
});

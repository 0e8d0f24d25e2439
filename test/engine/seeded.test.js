// A saved scenario must always give the run that it first gave. Never rewrite the fixture to suit a change.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/engine.js";

const runs = JSON.parse(readFileSync(new URL("../fixtures/seeded-runs.json", import.meta.url), "utf8"));
const engine = await load();

for (const [name, { scenario, until, expected }] of Object.entries(runs)) {
  test(`the seeded run "${name}" is unchanged`, () => {
    const sim = engine.simulate(scenario);
    sim.advanceTo(until);
    const { submitted, completed, rejected, latency } = sim.stats();
    assert.deepEqual({ step: sim.snapshot().step, submitted, completed, rejected, longest: latency.max }, expected);
  });
}

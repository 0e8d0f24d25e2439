import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/engine.js";

const folder = new URL("../jdk-cases/", import.meta.url);
const engine = await load();

for (const name of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".json"))) {
  test(`the built wasm matches the recorded run ${name}`, () => {
    const { scenario, snapshots, tasks } = JSON.parse(readFileSync(new URL(name, folder), "utf8"));
    const sim = engine.simulate(scenario);
    for (const expected of snapshots) {
      sim.advanceTo(expected.now);
      const snapshot = sim.snapshot();
      assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, snapshot[key]])), expected);
    }
    assert.deepEqual(sim.tasks(), tasks);
  });
}

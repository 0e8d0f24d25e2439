// The engine's memory after a run, and after ten times its tasks. Each run has a process of its own.
import { execFileSync } from "node:child_process";

const RATE = 100;
const scenario = {
  pool: { core: 4, max: 8, queue: { type: "array", capacity: 100 } },
  actions: [{ do: "traffic", rate: RATE, duration: { dist: "exponential", mean: "80ms" } }],
};

/** The process's peak resident memory, in MB. */
async function peakAfter(tasks) {
  const { load } = await import("../dist/engine.js");
  const sim = (await load()).simulate(scenario, { timeline: true });
  for (let done = 0; done <= tasks; done += 100_000) sim.advanceTo((done / RATE) * 1000);
  return process.resourceUsage().maxRSS / 1024;
}

/** Both runs are long enough to have filled the checkpoints' budget, so only other growth shows. */
export function measureMemory() {
  const [before, after] = [10e6, 100e6].map((tasks) =>
    Number(execFileSync(process.execPath, [import.meta.filename, `${tasks}`])),
  );
  return { before, after };
}

if (process.argv[1] === import.meta.filename) {
  console.log(process.argv[2] ? await peakAfter(Number(process.argv[2])) : measureMemory());
}

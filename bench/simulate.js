// Times the simulator through dist/engine.js, beside simjs and against itself.
import { load } from "../dist/engine.js";
import { median } from "./browser.js";

const TASKS = 1_000_000;
const ROUNDS = 7;
const MEAN_MS = 80;
const duration = { dist: "exponential", mean: `${MEAN_MS}ms` };

/** Each load is a scenario and its arrivals a second. All but `queued` keep 80% of their workers busy. */
const loads = {
  small: { rate: 80, pool: { core: 8 } },
  workers: { rate: 20_000, pool: { core: 2000 } },
  queued: { rate: 100, pool: { core: 8 }, before: [{ do: "execute", count: 1_000_000, duration }] },
  priority: { rate: 80, pool: { core: 8, queue: { type: "priority" } } },
  cpu: { rate: 80, pool: { core: 8 }, cores: 4, task: { cpu: 0.55 } },
};

function ours(engine, { rate, pool, cores, task, before = [] }, seed) {
  const sim = engine.simulate({ seed, cores, pool, actions: [...before, { do: "traffic", rate, duration, ...task }] });
  sim.advanceTo(0);
  const start = performance.now();
  sim.advanceTo((TASKS / rate) * 1000);
  const { completed, wait } = sim.stats();
  const ns = ((performance.now() - start) * 1e6) / completed;
  sim.dispose();
  return { ns, meanWait: wait.mean };
}

/** The same M/M/8 model, on simjs's own queueing facility. */
function peer({ Sim, Entity, Facility, Random }, seed) {
  const { rate, pool } = loads.small;
  const sim = new Sim();
  const random = new Random(seed);
  const workers = new Facility("workers", Facility.FCFS, pool.core);
  class Source extends Entity {
    start() {
      this.useFacility(workers, random.exponential(1 / MEAN_MS));
      this.setTimer(random.exponential(rate / 1000)).done(this.start);
    }
  }
  sim.addEntity(Source, "source");
  const start = performance.now();
  sim.simulate((TASKS / rate) * 1000);
  const ns = ((performance.now() - start) * 1e6) / workers.systemStats().durationSeries.count();
  return { ns, meanWait: workers.queueStats().durationSeries.average() };
}

/** Medians over interleaved rounds: nanoseconds a task for each load and for simjs. */
export async function measureSimulation() {
  globalThis.window = {};
  await import("simjs");
  const simjs = window.Sim;
  delete globalThis.window;

  const engine = await load();
  const rounds = Array.from({ length: ROUNDS }, (_, round) => ({
    simjs: peer(simjs, round + 1),
    ...Object.fromEntries(Object.entries(loads).map(([name, each]) => [name, ours(engine, each, round + 1)])),
  }));
  const of = (name, figure) => median(rounds.map((round) => round[name][figure]));
  if (Math.abs(of("small", "meanWait") / of("simjs", "meanWait") - 1) > 0.05) {
    throw new Error("simjs and the engine disagree on the mean wait, so they did not run the same model");
  }
  return Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, of(name, "ns")]));
}

if (process.argv[1] === import.meta.filename) console.log(await measureSimulation());

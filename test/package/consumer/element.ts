import { PoolScope } from "poolscope";
import type { Simulation } from "poolscope/engine";

const element: PoolScope = document.querySelector("pool-scope") ?? new PoolScope();
element.scenario = { pool: { core: 2 } };
await element.ready;
await element.open("{}", { now: 2000 });
element.addEventListener("pool-decision", ({ detail }) => detail.events[0].kind);
document.addEventListener("pool-change", ({ detail }) => detail.snapshot.poolSize);

export const sim: Simulation | undefined = element.sim;

// @ts-expect-error A scenario needs a pool.
element.scenario = { seed: 1 };
// @ts-expect-error There is no such method.
element.sim?.run();
// @ts-expect-error There is no such detail.
element.addEventListener("pool-error", ({ detail }) => detail.snapshot);

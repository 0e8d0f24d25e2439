import { PoolScope } from "poolscope";
import type { Simulation } from "poolscope/engine";

const element: PoolScope = document.querySelector("pool-scope") ?? new PoolScope();
element.scenario = { pool: { core: 2 } };
await element.ready;

export const sim: Simulation | undefined = element.sim;

// @ts-expect-error A scenario needs a pool.
element.scenario = { seed: 1 };
// @ts-expect-error There is no such method.
element.sim?.run();

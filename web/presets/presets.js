// The pools that people really run. docs/presets.md says where each was confirmed.

/** @import { Pool } from "../engine/types.js" */

/** @typedef {keyof typeof PRESETS} PresetName */

export const UNBOUNDED = 2147483647;

/** @type {Omit<Pool, "core" | "max">} */
const PLAIN = {
  keepAlive: "60s",
  allowCoreTimeout: false,
  queue: { type: "linked" },
  policy: "abort",
  threadName: "pool-1-thread-{n}",
  eager: false,
};
/** @type {Pool["queue"]} */
const HAND_OFF = { type: "synchronous", fair: false };

/** @satisfies {Record<string, Partial<Pool> & {label: string, prestart?: boolean}>} */
export const PRESETS = {
  single: { label: "newSingleThreadExecutor()", core: 1, max: 1, keepAlive: "0s" },
  fixed: { label: "newFixedThreadPool(n)", keepAlive: "0s" },
  cached: { label: "newCachedThreadPool()", core: 0, max: UNBOUNDED, queue: HAND_OFF },
  spring: {
    label: "Spring ThreadPoolTaskExecutor",
    core: 1,
    max: UNBOUNDED,
    threadName: "ThreadPoolTaskExecutor-{n}",
  },
  springBoot: { label: "Spring Boot @Async", core: 8, max: UNBOUNDED, allowCoreTimeout: true, threadName: "task-{n}" },
  tomcat: {
    label: "Tomcat Connector",
    core: 10,
    max: 200,
    eager: true,
    prestart: true,
    threadName: "http-nio-8080-exec-{n}",
  },
  dubbo: { label: "Dubbo fixed", core: 200, max: 200, keepAlive: "0s", queue: HAND_OFF },
  hystrix: { label: "Hystrix", core: 10, max: 10, queue: HAND_OFF },
};

/**
 * @param {PresetName} name
 * @param {number} threads The size of the pool so far, which a fixed pool keeps if it can.
 * @returns {{pool: Pool, prestart: boolean}}
 */
export function preset(name, threads) {
  const n = threads > 1 ? threads : 4;
  const { label: _, prestart, ...pool } = { ...PLAIN, core: n, max: n, prestart: false, ...PRESETS[name] };
  return { pool, prestart };
}

/** @param {Pool} pool */
const behaviour = ({ core, max, keepAlive, allowCoreTimeout, queue, policy, eager }) =>
  [core, max, keepAlive, allowCoreTimeout, queue.type, queue.capacity, queue.fair, policy, !!eager].join();

/**
 * @param {Pool} pool In clean form.
 * @returns {PresetName | undefined} The preset that behaves as it does.
 */
export const presetOf = (pool) =>
  /** @type {PresetName[]} */ (Object.keys(PRESETS)).find(
    (name) => behaviour(preset(name, pool.core).pool) === behaviour(pool),
  );

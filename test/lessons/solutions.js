// How a reader gets through each step that has goals. The engine, the JDK and the browser tests all follow these.

const array = (capacity) => ({ type: "array", capacity });
const synchronous = { type: "synchronous" };
const times = (count, move) => Array(count).fill(move);

/**
 * Moves on the live pool, for the lesson's last step. A number presses that button of the step, and an object calls
 * a setter; "wait" lets the pool come to rest.
 */
export const MOVES = {
  "where-tasks-go": [...times(8, 0), "wait"],
  "core-threads": [1, 0, 1, "wait"],
  reclaiming: [{ keepAlive: "2s" }, { allowCoreTimeout: true }, "wait"],
  "same-threads": [0, 0, 1, "wait"],
  "changing-core": [{ core: 5 }, { core: 2 }, "wait"],
  hooks: [0, 1, 1, "wait"],
  "rejection-policies": ["abort", "discardOldest", "callerRuns"].flatMap((policy) => [{ policy }, 0]),
  shutdown: [0, 0, 0, 2, "wait", "reset", 1, 0, 0, 3, "wait"],
};

/** Changes to the pool that pass a replay, and near misses that must not. */
export const FIXES = {
  "blocking-queue": {
    work: [{ queue: { type: "linked" } }, { queue: synchronous }],
    fail: [{ queue: { type: "plain", whenEmpty: "spin" } }, { core: 0, keepAlive: "0s", queue: { type: "linked" } }],
  },
  "executors-factories": {
    work: [
      { max: 10, core: 10, queue: array(10) },
      { max: 10, queue: synchronous },
    ],
    fail: [
      { max: 10, core: 10 },
      { max: 20, core: 20 },
      { max: 10, queue: synchronous, policy: "discard" },
      { max: 10, queue: synchronous, policy: "callerRuns" },
    ],
  },
  "how-many-threads": {
    work: [
      { max: 20, core: 20 },
      { max: 25, queue: synchronous },
    ],
    fail: [
      { max: 19, core: 19 },
      { max: 40, core: 40 },
      { queue: synchronous, policy: "callerRuns" },
    ],
  },
  "unbounded-queue": {
    work: [{ queue: array(4) }, { core: 20 }, { eager: true }, { queue: synchronous }],
    fail: [{ max: 2000 }, { core: 16 }, { queue: array(1000) }, { max: 8, queue: array(1), policy: "discardOldest" }],
  },
  "core-zero": {
    work: [{ core: 8, allowCoreTimeout: true }, { queue: array(8) }, { eager: true }],
    fail: [{ max: 200 }, { core: 2 }, { queue: synchronous }],
  },
  starvation: {
    work: [
      { queue: synchronous, policy: "callerRuns" },
      { max: 8, core: 8 },
      { max: 16, queue: synchronous },
    ],
    fail: [{ max: 200 }, { queue: array(4) }, { queue: array(4), policy: "discard" }],
  },
  "lost-future": {
    work: [{ policy: "callerRuns" }, { queue: array(4) }, { max: 4 }],
    fail: [{ policy: "abort" }, { policy: "discardOldest" }],
  },
  "caller-stalled": {
    work: [{ max: 4 }, { max: 3, core: 3, queue: array(20) }],
    fail: [{ policy: "abort" }, { policy: "discard" }, { queue: { type: "linked" } }],
  },
  "never-shrinks": {
    work: [{ keepAlive: "1s" }, { max: 14, queue: synchronous }],
    fail: [
      { allowCoreTimeout: true },
      { max: 4 },
      { max: 2, queue: { type: "linked" } },
      { max: 14, queue: { ...synchronous, fair: true } },
      { core: 12, queue: { type: "plain" } },
    ],
  },
  "rejected-while-idle": {
    work: [{ queue: array(8) }, { queue: synchronous }, { policy: "callerRuns", queue: array(7) }],
    fail: [{ wakeUp: "0s" }, { policy: "discard" }, { max: 16 }],
  },
};

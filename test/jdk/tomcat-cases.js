// One scenario for each side of Tomcat's rule; record.js records what Tomcat does with them.

const TIMES = [...Array.from({ length: 13 }, (_, i) => i * 1000), 61_000, 62_000, 63_000, 200_000];
const PRESTART = { do: "prestart", all: true };

/** @type {(at: number, count: number, seconds: number, fields?: object) => object} */
const execute = (at, count, seconds, fields) => ({
  at: `${at}s`,
  do: "execute",
  count,
  duration: `${seconds}s`,
  ...fields,
});

/** @type {(name: string, shows: string, pool: object, actions: object[]) => object} */
const eager = (name, shows, pool, actions) => ({
  name,
  shows,
  scenario: { version: 1, pool: { ...pool, eager: true }, actions },
  times: TIMES,
});

export const TOMCAT_CASES = [
  eager(
    "connector",
    "A connector's defaults: the pool grows past core with an empty queue, then shrinks back.",
    { core: 10, max: 200 },
    [PRESTART, execute(1, 25, 1)],
  ),
  eager("grows-then-queues", "Tasks queue only once the pool is at max.", { core: 1, max: 3 }, [
    PRESTART,
    execute(0, 6, 1),
  ]),
  eager("idle-worker-first", "No worker starts while unfinished tasks do not outnumber workers.", { core: 1, max: 4 }, [
    PRESTART,
    execute(0, 2, 1),
    execute(2, 2, 2),
    execute(3, 1, 1),
  ]),
  eager(
    "full-queue",
    "At max with a full queue, a task is rejected, and no longer counts as unfinished.",
    { core: 1, max: 2, queue: { type: "linked", capacity: 1 } },
    [PRESTART, execute(0, 6, 1), { at: "3s", do: "set", max: 4 }, execute(4, 2, 1)],
  ),
  eager("raise-max", "After max is raised, a new task starts a worker and overtakes the queue.", { core: 1, max: 1 }, [
    PRESTART,
    execute(0, 3, 3),
    { at: "1s", do: "set", max: 3 },
    execute(2, 1, 3),
  ]),
  eager("lower-max", "Above a lowered max, tasks queue.", { core: 1, max: 4 }, [
    PRESTART,
    execute(0, 4, 3),
    { at: "1s", do: "set", max: 2 },
    execute(2, 3, 1),
  ]),
  eager(
    "core-zero",
    "With no workers, the first task starts one without passing through the queue.",
    { core: 0, max: 2, keepAlive: "1s" },
    [execute(0, 3, 1), execute(6, 1, 1)],
  ),
  eager("failures", "A task that throws no longer counts as unfinished.", { core: 2, max: 4 }, [
    PRESTART,
    execute(0, 2, 1, { throws: true }),
    execute(2, 2, 1),
  ]),
  eager("children", "A waiting parent is unfinished, so its children get workers of their own.", { core: 1, max: 4 }, [
    PRESTART,
    execute(0, 1, 1, { children: { count: 4, duration: "1s" } }),
  ]),
  eager("shutdown", "After shutdown a task is rejected, not forced into the queue.", { core: 1, max: 2 }, [
    PRESTART,
    execute(0, 3, 2),
    { at: "1s", do: "shutdown" },
    execute(1, 1, 1),
  ]),
];

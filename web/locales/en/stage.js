/** @import { WorkerView } from "../../engine/types.js" */

/** @typedef {(value: string) => string} Phrase */
/** @typedef {(value: number, written: string) => string} Counted */

export default {
  title: "Stage",
  workerList: "Workers",
  badAttribute: (/** @type {string} */ attribute) => `Poolscope can't use ${attribute}`,
  invitation: "Nothing has happened yet. Add a task, and watch where it goes.",
  /** @type {(workers: string, active: string, queued: string, callers: string) => string} */
  summary: (workers, active, queued, callers) =>
    `Workers: ${workers}. Active: ${active}. Queued: ${queued}. Callers running a task: ${callers}.`,
  /** @param {number | string} id */
  task: (id) => `task ${id}`,
  caller: "Caller",
  /** @type {Counted} */
  busyCallers: (n, written) => (n === 1 ? "Caller is busy" : `${written} callers busy`),
  runsItself: "running a task",
  /** @type {Phrase} */
  held: (n) => `${n} more waiting`,
  /** @type {Phrase} */
  rate: (n) => `${n} tasks / s`,
  questions: ["Below core?", "Queue takes it?", "Below max?"],
  /** @type {Phrase} */
  yes: (why) => `yes: ${why}`,
  /** @type {Phrase} */
  no: (why) => `no: ${why}`,
  hasRoom: "it has room",
  workerWaits: "a worker waits",
  refusals: { full: "it is full", noWaiter: "nobody waits", eager: "grow first", shutdown: "shut down" },
  noneTurnedAway: "none rejected",
  /** @type {Phrase} */
  turnedAway: (n) => `${n} rejected`,
  /** @type {Phrase} */
  runByCaller: (n) => `${n} run by caller`,
  handOff: "direct hand-off",
  holdsNothing: "holds no task",
  /** @type {Phrase} */
  headWaited: (time) => `head waited ${time}`,
  /** @type {Counted} */
  workers: (n, written) => `${written} ${n === 1 ? "worker" : "workers"}`,
  /** @type {Phrase} */
  room: (n) => `room for ${n} more`,
  /** @type {Record<string, string>} */
  cells: { r: "running", w: "waiting", t: "take()", p: "poll()", s: "spinning", u: "waking" },
  /** @type {(worker: WorkerView, left: string, brief: boolean) => string} */
  status: ({ state, task, child }, left, brief) =>
    ({
      starting: task ? (brief ? `gets task ${task}` : `starting task ${task}`) : "starting",
      running: brief ? `${left} left` : `running · ${left} left`,
      waiting: child ? `runs child ${child}` : brief ? "awaits children" : "waiting for its children",
      seeking: "in getTask()",
      take: brief ? "in take()" : "parked in take()",
      poll: brief ? `poll() · ${left}` : `in poll() · times out in ${left}`,
      spin: brief ? "spinning" : "spinning · burning CPU",
      waking: "waking up",
      retiring: "retiring",
      crashed: brief ? "crashed" : "crashed: its task threw",
    })[state],
};

import blockingQueue from "./data/blocking-queue.json" with { type: "json" };
import callerStalled from "./data/caller-stalled.json" with { type: "json" };
import changingCore from "./data/changing-core.json" with { type: "json" };
import coreThreads from "./data/core-threads.json" with { type: "json" };
import coreZero from "./data/core-zero.json" with { type: "json" };
import executorsFactories from "./data/executors-factories.json" with { type: "json" };
import hooks from "./data/hooks.json" with { type: "json" };
import howManyThreads from "./data/how-many-threads.json" with { type: "json" };
import lostFuture from "./data/lost-future.json" with { type: "json" };
import neverShrinks from "./data/never-shrinks.json" with { type: "json" };
import reclaiming from "./data/reclaiming.json" with { type: "json" };
import rejectedWhileIdle from "./data/rejected-while-idle.json" with { type: "json" };
import rejectionPolicies from "./data/rejection-policies.json" with { type: "json" };
import sameThreads from "./data/same-threads.json" with { type: "json" };
import shutdown from "./data/shutdown.json" with { type: "json" };
import starvation from "./data/starvation.json" with { type: "json" };
import unboundedQueue from "./data/unbounded-queue.json" with { type: "json" };
import whereTasksGo from "./data/where-tasks-go.json" with { type: "json" };

/** @import { Lesson } from "./format.js" */

/** Our lessons and incidents by id, in the order in which they are taught. */
export const BUILTIN = /** @type {Record<string, Lesson>} */ (
  /** @type {unknown} */ ({
    "where-tasks-go": whereTasksGo,
    "core-threads": coreThreads,
    reclaiming,
    "blocking-queue": blockingQueue,
    "same-threads": sameThreads,
    "changing-core": changingCore,
    hooks,
    "rejection-policies": rejectionPolicies,
    shutdown,
    "executors-factories": executorsFactories,
    "how-many-threads": howManyThreads,
    "unbounded-queue": unboundedQueue,
    "core-zero": coreZero,
    starvation,
    "lost-future": lostFuture,
    "caller-stalled": callerStalled,
    "never-shrinks": neverShrinks,
    "rejected-while-idle": rejectedWhileIdle,
  })
);

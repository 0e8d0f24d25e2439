export default {
  title: "Warning signs",
  link: "Work through this incident",
  causes: {
    unboundedQueue: "The backlog grows while the pool stays below max: an unbounded queue never refuses a task.",
    coreZero: "With core 0, one worker serves the whole queue until it is full.",
    starvation: "Every worker waits for child tasks that are queued behind it, so none can ever run.",
    lostFuture: "The policy silently dropped a submitted task, so get() on its future will never return.",
    callerStalled: "CallerRunsPolicy has the caller running a task, and new work waits behind it.",
    neverShrinks: "Tasks go to each idle worker in turn, so none stays idle for a whole keep-alive.",
    rejectedWhileIdle: "A burst filled the queue before the idle workers could wake, and tasks were rejected.",
  },
};

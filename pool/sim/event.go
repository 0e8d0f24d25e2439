package sim

import "time"

// code is an event's kind and reason. Where the rules have an enumeration,
// its codes follow in the same order.
type code uint8

const (
	codeBelowCore code = iota // rules.Route
	codeQueued
	codeQueuedNoWorker
	codeHandedOff
	codeBelowMax
	codeRejected

	codeAbort // rules.Rejection
	codeCallerRuns
	codeDiscard
	codeDiscardAfterShutdown
	codeDiscardOldest
	codeStackOverflow

	codeBornBelowCore
	codeBornBelowMax
	codeBornNoWorker
	codeBornReplacement
	codeBornPrestart
	codeBornCoreRaised

	codeGotTask // rules.Verdict
	codeTake
	codePoll
	codeExitTimedOut
	codeExitAboveMax
	codeExitShutdown
	codeExitStop
	codeExitEmpty
	codeSpin

	codeWakeTimeout
	codeWakeInterrupt
	codeWakeHandedOff

	codeBeforeExecute
	codeCompleted // Outcome
	codeThrew
	codeInterrupted
	codeFutureFailed
	codeCallerCompleted // Outcome
	codeCallerFailed
	codeCallerInterrupted

	codeChildrenWaiting
	codeChildrenDone
	codeRetired
	codeCrashed

	codeSetCore // the bits of rules.Setting
	codeSetMax
	codeSetKeepAlive
	codeSetAllowCoreTimeout
	codeSetPolicy
	codeSetCapacity
	codeSetRefused

	codePrestartNone
	codePrestarted
	codeShutdown
	codeShutdownNow
	codeTerminated

	codeTrafficStarted
	codeTrafficStopped
	codeSlowdown
	codeNoCaller
)

var codeNames = [...]string{
	codeBelowCore:            "execute.belowCore",
	codeQueued:               "execute.queued",
	codeQueuedNoWorker:       "execute.queuedNoWorker",
	codeHandedOff:            "execute.handedOff",
	codeBelowMax:             "execute.belowMax",
	codeRejected:             "execute.rejected",
	codeAbort:                "reject.abort",
	codeCallerRuns:           "reject.callerRuns",
	codeDiscard:              "reject.discard",
	codeDiscardAfterShutdown: "reject.shutdown",
	codeDiscardOldest:        "reject.discardOldest",
	codeStackOverflow:        "reject.stackOverflow",
	codeBornBelowCore:        "newThread.belowCore",
	codeBornBelowMax:         "newThread.belowMax",
	codeBornNoWorker:         "newThread.noWorker",
	codeBornReplacement:      "newThread.replacement",
	codeBornPrestart:         "newThread.prestart",
	codeBornCoreRaised:       "newThread.coreRaised",
	codeGotTask:              "getTask.task",
	codeTake:                 "getTask.take",
	codePoll:                 "getTask.poll",
	codeExitTimedOut:         "getTask.timedOut",
	codeExitAboveMax:         "getTask.aboveMax",
	codeExitShutdown:         "getTask.shutdown",
	codeExitStop:             "getTask.stop",
	codeExitEmpty:            "getTask.empty",
	codeSpin:                 "getTask.spin",
	codeWakeTimeout:          "wake.timeout",
	codeWakeInterrupt:        "wake.interrupt",
	codeWakeHandedOff:        "wake.handedOff",
	codeBeforeExecute:        "beforeExecute.hook",
	codeCompleted:            "afterExecute.completed",
	codeThrew:                "afterExecute.threw",
	codeInterrupted:          "afterExecute.interrupted",
	codeFutureFailed:         "afterExecute.futureFailed",
	codeCallerCompleted:      "callerDone.completed",
	codeCallerFailed:         "callerDone.failed",
	codeCallerInterrupted:    "callerDone.interrupted",
	codeChildrenWaiting:      "children.waiting",
	codeChildrenDone:         "children.done",
	codeRetired:              "workerExit.retired",
	codeCrashed:              "workerExit.crashed",
	codeSetCore:              "set.core",
	codeSetMax:               "set.max",
	codeSetKeepAlive:         "set.keepAlive",
	codeSetAllowCoreTimeout:  "set.allowCoreTimeout",
	codeSetPolicy:            "set.policy",
	codeSetCapacity:          "set.capacity",
	codeSetRefused:           "set.refused",
	codePrestartNone:         "prestart.none",
	codePrestarted:           "prestart.started",
	codeShutdown:             "lifecycle.shutdown",
	codeShutdownNow:          "lifecycle.shutdownNow",
	codeTerminated:           "lifecycle.terminated",
	codeTrafficStarted:       "traffic.started",
	codeTrafficStopped:       "traffic.stopped",
	codeSlowdown:             "traffic.slowdown",
	codeNoCaller:             "traffic.noCaller",
}

func (c code) within(first, last code) bool { return c >= first && c <= last }

// event is the compact form of an Event. Nothing is spelt out until someone reads it.
type event struct {
	at                   time.Duration
	task, worker, target int64
	// value and flag mean what the code makes them mean; see describe.
	value                int64
	workers, queued, era int32
	code                 code
	flag                 bool
}

// recentEvents is how many events a run keeps.
const recentEvents = 4096

type eventRing [recentEvents]event

func (r *eventRing) of(step int64) *event { return &r[step&(recentEvents-1)] }

// begin starts a step, noting the values that its decision will compare.
func (m *machine) begin(task, worker int64) *event {
	m.step++
	e := m.events.of(m.step)
	e.at, e.task, e.worker, e.target = m.now, task, worker, 0
	e.workers, e.queued, e.era = int32(m.pool.Workers()), int32(m.pool.Queued()), int32(len(m.eras)-1)
	return e
}

func (m *machine) decide(e *event, c code) {
	e.code = c
	m.tally.decisions[c]++
}

// note takes a step whose decision is known beforehand.
func (m *machine) note(c code, task, worker int64) *event {
	e := m.begin(task, worker)
	m.decide(e, c)
	return e
}

package sim

import (
	"strconv"
	"strings"
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// Event is one step: a decision, its reason, and the values that it compared.
// docs/events.md lists the kinds.
type Event struct {
	Step   int64   `json:"step"`
	At     Millis  `json:"at"`
	Kind   string  `json:"kind"`
	Reason string  `json:"reason"`
	Task   *int64  `json:"task"`
	Worker *int64  `json:"worker"`
	Thread *string `json:"thread"`

	Workers          int    `json:"workers"`
	Queued           int    `json:"queued"`
	Core             int    `json:"core"`
	Max              int    `json:"max"`
	Capacity         *int   `json:"capacity"`
	KeepAlive        Millis `json:"keepAlive"`
	AllowCoreTimeout bool   `json:"allowCoreTimeout"`
	Timed            bool   `json:"timed"`
	State            string `json:"state"`

	Refusal        string            `json:"refusal,omitempty"`
	Target         int64             `json:"target,omitempty"`
	TargetThread   *string           `json:"targetThread,omitempty"`
	Dropped        int64             `json:"dropped,omitempty"`
	Elapsed        *Millis           `json:"elapsed,omitempty"`
	Count          *int64            `json:"count,omitempty"`
	TimedOut       bool              `json:"timedOut,omitempty"`
	InterruptsIdle bool              `json:"interruptsIdle,omitempty"`
	Value          any               `json:"value,omitempty"`
	Problem        *scenario.Problem `json:"problem,omitempty"`
}

// Events is a stretch of events, and how many were left out of it.
type Events struct {
	Events []Event `json:"events"`
	Missed int64   `json:"missed"`
}

// Millis is a time in milliseconds, as every result gives it.
type Millis float64

// MillisOf converts a time.
func MillisOf(t time.Duration) Millis { return Millis(t) / Millis(time.Millisecond) }

var (
	stateNames   = [...]string{"RUNNING", "SHUTDOWN", "STOP", "TIDYING", "TERMINATED"}
	refusalNames = [...]string{"", "full", "noWaiter", "eager", "shutdown"}
)

func orNull(id int64) *int64 {
	if id == 0 {
		return nil
	}
	return &id
}

func (m *machine) threadName(worker int64) *string {
	if worker == 0 {
		return nil
	}
	return new(strings.ReplaceAll(m.script.Pool.ThreadName, "{n}", strconv.FormatInt(worker, 10)))
}

// describe spells out an event that m has passed.
func (m *machine) describe(step int64, e *event) Event {
	then := &m.eras[e.era]
	out := Event{
		Step: step, At: MillisOf(e.at), Task: orNull(e.task), Worker: orNull(e.worker), Thread: m.threadName(e.worker),
		Workers: int(e.workers), Queued: int(e.queued), Core: then.config.Core, Max: then.config.Max,
		KeepAlive: MillisOf(then.config.KeepAlive), AllowCoreTimeout: then.config.AllowCoreTimeout,
		Timed: then.config.Timed(int(e.workers)), State: stateNames[then.state],
		Target: e.target, TargetThread: m.threadName(e.target),
	}
	out.Kind, out.Reason, _ = strings.Cut(codeNames[e.code], ".")
	if then.config.Capacity < rules.Unbounded {
		out.Capacity = new(then.config.Capacity)
	}

	switch c := e.code; {
	case c.within(codeBelowCore, codeRejected):
		out.Refusal = refusalNames[e.value]
	case c == codeDiscardOldest:
		out.Dropped = e.value
	case c == codeCallerRuns || c.within(codeBeforeExecute, codeCallerInterrupted):
		out.Elapsed = new(MillisOf(time.Duration(e.value)))
	case c.within(codeGotTask, codeSpin):
		out.TimedOut = e.flag
	case c.within(codeSetCore, codeSetCapacity):
		out.Count, out.InterruptsIdle = new(e.value), e.flag
		out.Value = settingValues(&m.eras[e.era+1].config)[c-codeSetCore]
	case c == codeSetRefused:
		pool := rules.New[task](then.config)
		_, problem := pool.Plan(m.script.Actions[e.value].Change)
		out.Problem = scenario.Refused("", problem)
	case c == codeChildrenWaiting || c == codeShutdownNow || c.within(codePrestartNone, codePrestarted):
		out.Count = new(e.value)
	case c.within(codeTrafficStarted, codeTrafficStopped):
		out.Value = m.script.Actions[e.value].Stream.Phases[0].From
	case c == codeSlowdown:
		out.Value = m.script.Actions[e.value].Factor
	}
	return out
}

func settingValues(c *rules.Config) []any {
	return []any{c.Core, c.Max, MillisOf(c.KeepAlive), c.AllowCoreTimeout, scenario.PolicyName(c.Policy), c.Capacity}
}

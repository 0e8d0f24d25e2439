package pool

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

func TestRecordedCases(t *testing.T) {
	for _, folder := range []string{".", "generated", "tomcat"} {
		paths, _ := filepath.Glob(filepath.Join("../test/jdk-cases", folder, "*.json"))
		if len(paths) == 0 {
			t.Errorf("no cases in %s", folder)
		}
		for _, path := range paths {
			t.Run(filepath.Join(folder, filepath.Base(path)), func(t *testing.T) {
				var recorded recordedCase
				text, err := os.ReadFile(path)
				if err := cmp.Or(err, json.Unmarshal(text, &recorded)); err != nil {
					t.Fatal(err)
				}
				synctest.Test(t, func(t *testing.T) {
					snapshots, tasks := replayCase(t, &recorded)
					expectSame(t, "snapshot", snapshots, recorded.Snapshots)
					expectSame(t, "task", tasks, recorded.Tasks)
				})
			})
		}
	}
}

func expectSame[T any](t *testing.T, what string, got, want []T) {
	if len(got) != len(want) {
		t.Fatalf("%d %ss, and Java had %d", len(got), what, len(want))
	}
	for i := range want {
		ours, _ := json.Marshal(got[i])
		theirs, _ := json.Marshal(want[i])
		if !slices.Equal(ours, theirs) {
			t.Errorf("%s differs:\n  Go %s\nJava %s", what, ours, theirs)
		}
	}
}

type recordedCase struct {
	Scenario struct {
		Pool struct {
			settings
			Eager bool
			Queue struct {
				Type     string
				Capacity int
				Fair     bool
			}
		}
		Actions []action
	}
	Snapshots []snapshot
	Tasks     []record
}

type snapshot struct {
	Now                                               int64
	Shutdown, Terminated                              bool
	PoolSize, ActiveCount, QueueSize, LargestPoolSize int
	CompletedTaskCount, ThreadsCreated                int64
}

type record struct {
	ID                 int
	Outcome            string
	StartedAt, EndedAt *int64
	ByCaller           bool
}

type action struct {
	settings
	At            span
	Do            string
	Count         *int
	Rate          float64
	All           bool
	Duration      *span
	Throws        bool
	Interruptible *bool
	Priority      int
	Children      *action
}

type settings struct {
	Core, Max, Capacity *int
	KeepAlive           *span
	AllowCoreTimeout    *bool
	Policy              *string
}

type span struct{ time.Duration }

func (s *span) UnmarshalText(text []byte) (err error) {
	s.Duration, err = time.ParseDuration(string(text))
	return err
}

func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

func (s *settings) policy() builtinPolicy {
	names := map[string]builtinPolicy{"abort": Abort, "callerRuns": CallerRuns, "discard": Discard, "discardOldest": DiscardOldest}
	return names[valueOr(s.Policy, "abort")]
}

func (s *settings) change() (given rules.Setting, to rules.Config) {
	for setting, isGiven := range map[rules.Setting]bool{
		rules.SetCore: s.Core != nil, rules.SetMax: s.Max != nil, rules.SetCapacity: s.Capacity != nil,
		rules.SetKeepAlive: s.KeepAlive != nil, rules.SetAllowCoreTimeout: s.AllowCoreTimeout != nil, rules.SetPolicy: s.Policy != nil,
	} {
		if isGiven {
			given |= setting
		}
	}
	return given, rules.Config{
		Core: valueOr(s.Core, 0), Max: valueOr(s.Max, 0), Capacity: valueOr(s.Capacity, 0),
		KeepAlive:        valueOr(s.KeepAlive, span{time.Minute}).Duration,
		AllowCoreTimeout: valueOr(s.AllowCoreTimeout, false), Policy: rules.Policy(s.policy()),
	}
}

func (c *recordedCase) config() Config {
	spec := &c.Scenario.Pool
	_, values := spec.change()
	config := Config{
		Core: values.Core, Max: values.Max, KeepAlive: values.KeepAlive, AllowCoreTimeout: values.AllowCoreTimeout,
		Eager: spec.Eager, Policy: spec.policy(), Queue: Unbounded(),
	}
	switch queue := spec.Queue; {
	case queue.Capacity > 0:
		config.Queue = Bounded(queue.Capacity)
	case queue.Type == "priority":
		config.Queue = Priority()
	case queue.Fair:
		config.Queue = FairSynchronous()
	case queue.Type == "synchronous":
		config.Queue = Synchronous()
	}
	return config
}

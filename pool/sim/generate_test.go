package sim

import (
	"fmt"
	"time"

	"pgregory.net/rapid"
)

type object = map[string]any

const horizon = 30 * time.Second

func pick[T any](t *rapid.T, values ...T) T { return rapid.SampledFrom(values).Draw(t, "choice") }

func between(t *rapid.T, least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }

// someTime is on a coarse grid, so that things often fall on one instant.
func someTime(t *rapid.T, most int) string {
	return fmt.Sprintf("%dms", 500*between(t, 0, most))
}

func someMoment(t *rapid.T) time.Duration {
	return time.Duration(between(t, 0, 120)) * horizon / 120
}

func somePolicy(t *rapid.T) string { return pick(t, "abort", "callerRuns", "discard", "discardOldest") }

func somePool(t *rapid.T) object {
	core := between(t, 0, 3)
	pool := object{
		"core": core, "max": max(1, core+between(t, 0, 3)), "keepAlive": someTime(t, 6), "policy": somePolicy(t),
		"eager": between(t, 0, 4) == 4, "wakeUp": pick(t, "0s", "0s", "0s", "500ms"),
		"queue": pick(t,
			object{"type": "linked"}, object{"type": "array", "capacity": 1}, object{"type": "linked", "capacity": 3},
			object{"type": "synchronous"}, object{"type": "synchronous", "fair": true}, object{"type": "priority"},
			object{"type": "plain"}, object{"type": "plain", "whenEmpty": "spin"}),
	}
	pool["allowCoreTimeout"] = pool["keepAlive"] != "0ms" && pick(t, false, false, true)
	return pool
}

func someDuration(t *rapid.T) any {
	return pick[any](t, someTime(t, 6), "1s", object{"dist": "exponential", "mean": "1s"},
		object{"dist": "uniform", "min": "0s", "max": "2s"}, object{"dist": "lognormal", "p50": "300ms", "p99": "3s"})
}

func someTask(t *rapid.T) object {
	return object{
		"duration": someDuration(t), "throws": pick(t, false, false, true), "interruptible": pick(t, true, false),
		"priority": between(t, 0, 2), "cpu": pick(t, 0, 0, 0.5, 1),
		"children": object{"count": pick(t, 0, 0, 0, 1, 3), "duration": someDuration(t)},
	}
}

func someAction(t *rapid.T) (verb string, fields object) {
	verb = pick(t, "execute", "execute", "execute", "submit", "submit", "traffic", "traffic", "set", "set", "set",
		"prestart", "slowdown", "shutdown", "shutdownNow")
	switch verb {
	case "execute", "submit":
		fields = someTask(t)
		fields["count"] = between(t, 1, 8)
	case "traffic":
		fields = someTask(t)
		fields["rate"], fields["arrivals"], fields["callers"] = between(t, 0, 6), pick(t, "even", "poisson"), pick(t, 1, 2, 1000)
		switch between(t, 0, 2) {
		case 1:
			fields["ramp"] = object{"to": between(t, 0, 6), "over": someTime(t, 20)}
		case 2:
			fields["spike"] = object{"rate": between(t, 0, 9), "after": someTime(t, 6), "for": someTime(t, 6)}
		}
	case "set":
		all := object{
			"core": between(t, 0, 5), "max": between(t, 0, 6), "keepAlive": someTime(t, 6),
			"allowCoreTimeout": pick(t, true, false), "policy": somePolicy(t), "capacity": between(t, 1, 4),
		}
		fields = object{}
		for range between(t, 1, 3) {
			name := pick(t, "core", "max", "keepAlive", "allowCoreTimeout", "policy", "capacity")
			fields[name] = all[name]
		}
	case "prestart":
		fields = object{"all": pick(t, true, false)}
	case "slowdown":
		fields = object{"factor": 3, "for": someTime(t, 10)}
	default:
		fields = object{}
	}
	return verb, fields
}

func someScenario(t *rapid.T) object {
	actions := make([]object, between(t, 1, 10))
	for i := range actions {
		verb, fields := someAction(t)
		fields["do"], fields["at"] = verb, someTime(t, 16)
		actions[i] = fields
	}
	return object{"seed": between(t, 0, 1000), "cores": between(t, 1, 3), "pool": somePool(t), "actions": actions}
}

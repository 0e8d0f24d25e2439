package sim

import (
	"testing"

	"pgregory.net/rapid"
)

// With limits so low that most runs pass them, history must still hold together.
func TestLimitsLeaveARunThatReplays(t *testing.T) {
	limit, least := engineLimit, guaranteed
	engineLimit, guaranteed = usage{threads: 4, tasks: 6}, usage{}
	t.Cleanup(func() { engineLimit, guaranteed = limit, least })

	rapid.Check(t, func(t *rapid.T) {
		r := start(t, toJSON(someScenario(t)))
		for range between(t, 1, 20) {
			verb, fields := someAction(t)
			var err error
			switch budget := pick[int64](t, 3, NoBudget, NoBudget); between(t, 0, 4) {
			case 0:
				_, err = r.AdvanceTo(someMoment(t), budget)
			case 1:
				_, err = r.SeekStep(int64(between(t, 0, 60)), budget)
			case 2:
				r.Undo()
			default:
				_, err = r.Act(verb, toJSON(fields), budget)
			}
			expect(t, "an error has a code", err == nil || codeOf(err) != "", true)

			replay := start(t, toJSON(r.Scenario()))
			seek(t, replay, r.machine.step)
			replay.now = r.now
			expect(t, "state", stateOf(r), stateOf(replay))
		}
	})
}

package sim

import (
	"strings"
	"testing"
	"time"
)

func TestEachFailureIsRecognised(t *testing.T) {
	for symptom, text := range map[string]string{
		"unboundedQueue": `{"pool": {"core": 8, "max": 200}, "actions": [{"do": "traffic", "rate": 20}]}`,
		"coreZero":       `{"pool": {"core": 0, "max": 8, "queue": {"capacity": 100}}, "actions": [{"do": "execute", "count": 50}]}`,
		"starvation":     `{"pool": {"core": 2, "max": 8}, "actions": [{"do": "execute", "count": 2}, {"do": "submit", "count": 2, "children": {}}]}`,
		"lostFuture":     `{"pool": {"core": 1, "policy": "discard", "queue": {"capacity": 1}}, "actions": [{"do": "submit", "count": 3}]}`,
		"callerStalled": `{"pool": {"core": 1, "policy": "callerRuns", "queue": {"capacity": 1}},
			"actions": [{"do": "traffic", "rate": 4, "callers": 1}]}`,
		"neverShrinks": `{"pool": {"core": 1, "max": 8, "keepAlive": "5s", "queue": {"type": "synchronous", "fair": true}},
			"actions": [{"do": "execute", "count": 8}, {"do": "traffic", "at": "2s", "rate": 2, "arrivals": "even", "duration": "100ms"}]}`,
		"rejectedWhileIdle": `{"pool": {"core": 8, "wakeUp": "1ms", "queue": {"capacity": 2}},
			"actions": [{"do": "prestart", "all": true}, {"do": "execute", "at": "19s", "count": 8}]}`,
	} {
		found := advance(t, start(t, text), 20*time.Second).Snapshot(Detail{}).Symptoms
		expect(t, "symptoms", strings.Join(found, " "), symptom)
	}
}

func TestAHealthyPoolShowsNoSymptom(t *testing.T) {
	for _, pool := range []string{
		`{"core": 8}`,
		`{"core": 8, "max": 200}`,
		`{"core": 2, "max": 200, "eager": true, "keepAlive": "60s", "queue": {"type": "synchronous"}}`,
		`{"core": 0, "max": 200, "keepAlive": "5s", "queue": {"type": "synchronous"}}`,
		`{"core": 8, "max": 16, "keepAlive": "5s", "policy": "callerRuns", "queue": {"capacity": 20}}`,
	} {
		r := start(t, `{"pool": `+pool+`, "actions": [{"do": "traffic", "rate": 5, "duration": `+exponential+`}]}`)
		for now := time.Duration(0); now < time.Hour; now += time.Second {
			expect(t, pool, strings.Join(advance(t, r, now).Snapshot(Detail{}).Symptoms, " "), "")
		}
	}
}

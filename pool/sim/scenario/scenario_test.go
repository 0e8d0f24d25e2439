package scenario

import (
	"errors"
	"strings"
	"testing"
)

func clean(t *testing.T, text string) string {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	written, _ := s.MarshalJSON()
	return string(written)
}

func withPool(fields string) string { return `{"pool": {"core": 1, ` + fields + `}}` }

func withAction(action string) string { return `{"pool": {"core": 1}, "actions": [` + action + `]}` }

func TestDefaults(t *testing.T) {
	const want = `{"version":1,"seed":1,"pool":{"core":0,"max":1,"keepAlive":"60s","allowCoreTimeout":false,` +
		`"queue":{"type":"linked"},"policy":"abort","threadName":"pool-1-thread-{n}"},"actions":[]}`
	if got := clean(t, "\ufeff{\r\n\"pool\": {\"core\": 0}\r\n}\r\n"); got != want {
		t.Fatal(got)
	}
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for field, spellings := range map[string][]string{
		"keepAlive": {`"90s"`, `"90 s"`, `"90S"`, `" 90s\n"`, `"９０ｓ"`, `"1m30s"`, `"1 min 30 sec"`, `"1.5m"`, `"1。5分钟"`, `"90,000 ms"`, `"90\u00a0秒"`},
		"wakeUp":    {`"0.05ms"`, `"50us"`, `"50 µs"`, `"50μs"`, `".00005s"`},
		"max":       {`1000`, `1e3`, `"1000"`, `"1,000"`, `"１，０００"`, `"\u3000 1000\u200b"`},
		"policy":    {`"callerRuns"`, `"CALLERRUNS"`, `" CallerRunsPolicy "`, `"caller-runs"`, `"CALLER_RUNS"`},
		"queue":     {`{"type": "linked"}`, `{"type": "LinkedBlockingQueue", "capacity": "Integer.MAX_VALUE"}`, `{}`},
		"eager":     {`true`, `"True"`},
	} {
		for _, spelling := range spellings {
			got := clean(t, withPool(`"`+field+`": `+spelling))
			if want := `"` + field + `":` + strings.ReplaceAll(spellings[0], " ", ""); !strings.Contains(got, want) {
				t.Errorf("%s is read as %s", spelling, got)
			}
		}
	}
}

var refusals = map[string]string{
	``:                                                          " notJson",
	`{"pool": {"core": 1},}`:                                    " notJson",
	`{"pool": {"core": 1e999}}`:                                 " notJson",
	`[]`:                                                        " notObject",
	`{}`:                                                        "pool missing",
	`{"pool": {}}`:                                              "pool.core missing",
	`{"pool": {"corePoolSize": 2}}`:                             "pool.corePoolSize unknownField",
	`{"pool": {"core": null}}`:                                  "pool.core notNumber",
	`{"pool": {"core": -1}}`:                                    "pool.core belowMinimum",
	`{"pool": {"core": 1.5}}`:                                   "pool.core notInteger",
	`{"pool": {"core": "1,5"}}`:                                 "pool.core ambiguousComma",
	`{"pool": {"core": "NaN"}}`:                                 "pool.core notNumber",
	`{"pool": {"core": 3, "max": 2}}`:                           "pool.max maxBelowCore",
	`{"version": 2, "future": true}`:                            "version newerVersion",
	strings.Repeat("[", 100_000):                                " tooDeep",
	strings.Repeat(" ", MaxBytes+1):                             " tooLarge",
	withPool(`"max": 2147483648`):                               "pool.max aboveMaximum",
	withPool(`"keepAlive": 5`):                                  "pool.keepAlive needsUnit",
	withPool(`"keepAlive": "5"`):                                "pool.keepAlive needsUnit",
	withPool(`"keepAlive": "1 5s"`):                             "pool.keepAlive notTime",
	withPool(`"keepAlive": "1m30"`):                             "pool.keepAlive notTime",
	withPool(`"keepAlive": "1s-2s"`):                            "pool.keepAlive notTime",
	withPool(`"keepAlive": ""`):                                 "pool.keepAlive notTime",
	withPool(`"keepAlive": "1,5s"`):                             "pool.keepAlive ambiguousComma",
	withPool(`"keepAlive": "-1s"`):                              "pool.keepAlive belowMinimum",
	withPool(`"keepAlive": "9999999h"`):                         "pool.keepAlive aboveMaximum",
	withPool(`"keepAlive": 0, "allowCoreTimeout": true`):        "pool.keepAlive zeroKeepAlive",
	withPool(`"policy": "retry"`):                               "pool.policy unknownChoice",
	withPool(`"queue": {"type": "array"}`):                      "pool.queue.capacity missing",
	withPool(`"queue": {"capacity": 0}`):                        "pool.queue.capacity belowMinimum",
	withPool(`"queue": {"type": "priority", "capacity": 5}`):    "pool.queue.capacity unknownField",
	withAction(`{"count": 1}`):                                  "actions[0].do missing",
	withAction(`{"do": "run", "count": 1}`):                     "actions[0].do unknownChoice",
	withAction(`{"do": "shutdown"}, 7`):                         "actions[1] notObject",
	withAction(`{"do": "shutdown", "count": 1}`):                "actions[0].count unknownField",
	withAction(`{"do": "execute", "count": 2000000000}`):        "actions[0].count aboveMaximum",
	withAction(`{"do": "execute", "throws": "maybe"}`):          "actions[0].throws notBoolean",
	withAction(`{"do": "execute", "children": {"throws": 1}}`):  "actions[0].children.throws unknownField",
	withAction(`{"do": "set"}`):                                 "actions[0] emptySet",
	withAction(`{"do": "set", "cores": 2}`):                     "actions[0].cores unknownField",
	withAction(`{"do": "traffic"}`):                             "actions[0].rate missing",
	withAction(`{"do": "traffic", "rate": "Infinity"}`):         "actions[0].rate aboveMaximum",
	withAction(`{"do": "execute", "duration": {"mean": "1s"}}`): "actions[0].duration.dist missing",
	withAction(`{"do": "execute", "duration": {"dist": "lognormal", "p50": "2s", "p99": "1s"}}`): "actions[0].duration.p99 belowMinimum",
	withAction(strings.Repeat("0,", MaxActions) + "0"):                                           "actions tooManyActions",
}

func TestRefusalsNameTheFieldAndTheCause(t *testing.T) {
	for text, want := range refusals {
		_, err := Parse(text)
		problem, ok := errors.AsType[*Problem](err)
		if !ok || problem.Field+" "+problem.Code != want {
			t.Errorf("%.80s: got %#v, want %s", text, err, want)
		} else if advice := strings.TrimPrefix(err.Error(), problem.Field+": "); len(advice) < 15 || strings.Contains(advice, "<nil>") {
			t.Errorf("%.80s: poor message %q", text, err)
		}
	}
}

func TestThreadNamesStayText(t *testing.T) {
	s, err := Parse(clean(t, withPool(`"threadName": "\"</script>\\ 线程 {n}\n"`)))
	if err != nil || s.Pool.ThreadName != "\"</script>\\ 线程 {n}\n" {
		t.Fatal(s, err)
	}
}

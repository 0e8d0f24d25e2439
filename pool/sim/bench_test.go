package sim

import (
	"strings"
	"testing"
	"time"

	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// BenchmarkTask also gives the profile that guides the wasm build (`make profile`).
// The published figures come from that build, through `make bench`.
func BenchmarkTask(b *testing.B) {
	for name, text := range map[string]string{
		"fixed":    busy,
		"elastic":  strings.Replace(busy, `"core": 8`, `"core": 2, "max": 8, "queue": {"capacity": 4}`, 1),
		"priority": strings.Replace(busy, `"core": 8`, `"core": 8, "queue": {"type": "priority"}`, 1),
	} {
		b.Run(name, func(b *testing.B) {
			script, _ := scenario.Parse(text)
			advance(b, new(Engine).Simulate(script, Options{}), time.Duration(b.N)*time.Second/80)
		})
	}
}

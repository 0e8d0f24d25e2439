package sim

import (
	"testing"
	"time"

	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// BenchmarkTask is for profiling. The published figures come from the wasm build, through `make bench`.
func BenchmarkTask(b *testing.B) {
	script, _ := scenario.Parse(busy)
	advance(b, new(Engine).Simulate(script, Options{}), time.Duration(b.N)*time.Second/80)
}

// Command bench compares package pool's throughput with that of other Go pools,
// and prints a Markdown table, or JSON with -json.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"strings"
	"time"
)

// fastest names the column of whichever library was fastest in each shape.
const fastest = "fastest library"

type report struct {
	Go      string  `json:"go"`
	Procs   int     `json:"procs"`
	Rounds  int     `json:"rounds"`
	Results []table `json:"results"`
}

type table struct {
	Task          string             `json:"task"`
	Tasks         int                `json:"tasks"`
	Rows          []row              `json:"rows"`
	GeometricMean map[string]float64 `json:"geometricMean"`
}

type row struct {
	shape
	NsPerTask map[string]float64 `json:"nsPerTask"`
	// Ratios holds our throughput over each rival's: above 1, we are faster.
	Ratios map[string]float64 `json:"ratios"`
}

func main() {
	asJSON := flag.Bool("json", false, "print JSON in place of Markdown")
	rounds := flag.Int("rounds", 9, "runs of each contender in each shape; the median counts")
	flag.Parse()
	if *rounds < 1 {
		log.Fatal("-rounds must be at least 1")
	}
	r := report{Go: runtime.Version(), Procs: runtime.GOMAXPROCS(0), Rounds: *rounds}
	for _, load := range []workload{{"empty", 0, 400_000}, {"2 µs", spinsFor(2 * time.Microsecond), 50_000}} {
		r.Results = append(r.Results, compare(load, *rounds))
	}
	if *asJSON {
		must(json.NewEncoder(os.Stdout).Encode(r))
	} else {
		r.printMarkdown()
	}
}

func compare(load workload, rounds int) table {
	t := table{Task: load.name, Tasks: load.tasks, GeometricMean: map[string]float64{}}
	shapes := []shape{{1, 2}, {1, 64}, {8, 2}, {8, 64}}
	logSums := map[string]float64{}
	for _, s := range shapes {
		fmt.Fprintf(os.Stderr, "%s tasks, %d submitters, %d workers\n", load.name, s.Submitters, s.Workers)
		times := measure(load, s, rounds)
		ratios := map[string]float64{fastest: math.Inf(1)}
		for _, c := range contenders[1:] {
			ratios[c.name] = times[c.name] / times[contenders[0].name]
			if c.library {
				ratios[fastest] = min(ratios[fastest], ratios[c.name])
			}
		}
		for name, ratio := range ratios {
			logSums[name] += math.Log(ratio)
		}
		t.Rows = append(t.Rows, row{s, times, ratios})
	}
	for name, sum := range logSums {
		t.GeometricMean[name] = math.Exp(sum / float64(len(shapes)))
	}
	return t
}

func (r *report) printMarkdown() {
	var rivals []string
	for _, c := range contenders[1:] {
		rivals = append(rivals, c.name)
	}
	rivals = append(rivals, fastest)
	cells := func(ratios map[string]float64) (text string) {
		for _, name := range rivals {
			text += fmt.Sprintf(" %.2fx |", ratios[name])
		}
		return text
	}
	fmt.Printf("Our throughput over each rival's: above 1x, we are faster. Medians of %d runs, %s, GOMAXPROCS %d.\n\n", r.Rounds, r.Go, r.Procs)
	fmt.Printf("| Task | Submitters | Workers | Our ns a task | %s |\n", strings.Join(rivals, " | "))
	fmt.Printf("| --- |%s\n", strings.Repeat(" ---: |", 3+len(rivals)))
	for _, t := range r.Results {
		for _, row := range t.Rows {
			fmt.Printf("| %s | %d | %d | %.0f |%s\n", t.Task, row.Submitters, row.Workers, row.NsPerTask[contenders[0].name], cells(row.Ratios))
		}
		fmt.Printf("| **%s, geometric mean** | | | |%s\n", t.Task, cells(t.GeometricMean))
	}
}

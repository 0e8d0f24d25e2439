//go:build js && wasm

package main

import (
	"fmt"
	"math"
	"time"

	"github.com/hack-pad/safejs"

	"github.com/poolscope/poolscope/pool/sim/scenario"
)

// arguments reads a call's arguments in order. The first problem sticks.
type arguments struct {
	values []safejs.Value
	err    error
}

func (a *arguments) next() safejs.Value {
	if len(a.values) == 0 {
		return safejs.Undefined()
	}
	value := a.values[0]
	a.values = a.values[1:]
	return value
}

func (a *arguments) fail(name, code string, values scenario.Values) {
	if a.err == nil {
		a.err = &scenario.Problem{Field: name, Code: code, Values: values}
	}
}

// text reads a string that web/engine made, so its type is certain.
func (a *arguments) text() string {
	text, _ := a.next().String()
	return text
}

// number reads a number from 0 to most.
func (a *arguments) number(name string, most float64) float64 {
	value := a.next()
	number, err := value.Float()
	switch {
	case err != nil || math.IsNaN(number):
		got, _ := value.String()
		a.fail(name, "notNumber", scenario.Values{Got: got})
	case number < 0:
		a.fail(name, "belowMinimum", scenario.Values{Limit: 0})
	case number > most:
		a.fail(name, "aboveMaximum", scenario.Values{Limit: int64(most)})
	default:
		return number
	}
	return 0
}

// count reads a whole number, where Infinity means as many as there are.
func (a *arguments) count(name string) int64 {
	number := a.number(name, math.Inf(1))
	if number != math.Trunc(number) {
		a.fail(name, "notInteger", scenario.Values{Got: fmt.Sprint(number)})
	}
	return int64(min(number, 1<<62))
}

// time reads milliseconds.
func (a *arguments) time(name string) time.Duration {
	ms := a.number(name, float64(scenario.MaxTime/time.Millisecond))
	return time.Duration(math.Round(ms * float64(time.Millisecond)))
}

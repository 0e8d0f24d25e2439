package scenario

import (
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/poolscope/poolscope/pool/internal/rules"
)

// maxSafeInteger is the largest that JavaScript and JSON carry exactly.
const maxSafeInteger = 1<<53 - 1

// field reads one field with parse, which returns the value, how to write
// it, and a problem's code or "".
func field[T any](o *object, name string, fallback T, parse func(any, *Values) (T, any, string)) T {
	raw, given := o.get(name)
	if !given {
		return fallback
	}
	var values Values
	value, clean, code := parse(raw, &values)
	if code != "" {
		values.Got = got(raw).Got
		o.fail(name, code, values)
		return fallback
	}
	o.clean.add(name, clean)
	return value
}

func outOfRange[T float64 | time.Duration](value, least, most T, show func(T) any, values *Values) string {
	switch {
	case value < least:
		values.Limit = show(least)
		return "belowMinimum"
	case value > most:
		values.Limit = show(most)
		return "aboveMaximum"
	}
	return ""
}

func numberIn(raw any, least, most float64, values *Values) (float64, string) {
	value, code := parseNumber(raw)
	if code == "" {
		code = outOfRange(value, least, most, func(limit float64) any { return int64(limit) }, values)
	}
	return value, code
}

func (o *object) number(name string, fallback, least, most float64) float64 {
	return field(o, name, fallback, func(raw any, values *Values) (float64, any, string) {
		value, code := numberIn(raw, least, most, values)
		return value, value, code
	})
}

func (o *object) integer(name string, fallback, least, most int) int {
	return field(o, name, fallback, func(raw any, values *Values) (int, any, string) {
		value, code := numberIn(raw, float64(least), float64(most), values)
		if code != "" {
			return 0, nil, code
		}
		if value != math.Trunc(value) {
			return 0, nil, "notInteger"
		}
		return int(value), int(value), ""
	})
}

// size reads a number of workers or tasks, which Java holds in an int.
func (o *object) size(name string, fallback, least int) int {
	if text, ok := o.fields[name].(string); ok && slices.Contains(unbounded, plain(text)) {
		o.fields[name] = float64(rules.Unbounded)
	}
	return o.integer(name, fallback, least, rules.Unbounded)
}

var unbounded = []string{"unbounded", "integer.max_value", "∞", "无界"}

func (o *object) time(name string, fallback time.Duration) time.Duration {
	return o.timeFrom(name, fallback, 0)
}

func (o *object) timeFrom(name string, fallback, least time.Duration) time.Duration {
	return field(o, name, fallback, func(raw any, values *Values) (time.Duration, any, string) {
		value, code := parseTime(raw)
		if code == "" {
			code = outOfRange(value, least, MaxTime, func(limit time.Duration) any { return formatTime(limit) }, values)
		}
		return value, formatTime(value), code
	})
}

func (o *object) boolean(name string, fallback bool) bool {
	return field(o, name, fallback, func(raw any, _ *Values) (bool, any, string) {
		value, ok := raw.(bool)
		if text, typed := raw.(string); typed {
			value = plain(text) == "true"
			ok = value || plain(text) == "false"
		}
		if !ok {
			return false, nil, "notBoolean"
		}
		return value, value, ""
	})
}

func (o *object) text(name, fallback string, longest int) string {
	return field(o, name, fallback, func(raw any, values *Values) (string, any, string) {
		value, ok := raw.(string)
		if !ok || utf8.RuneCountInString(value) > longest {
			values.Limit = longest
			return "", nil, "notText"
		}
		return value, value, ""
	})
}

// choice returns an index; the first is the default.
func (o *object) choice(name string, among choices) int {
	return field(o, name, 0, func(raw any, values *Values) (int, any, string) {
		text, _ := raw.(string)
		if i := among.find(text); i >= 0 {
			return i, among[i][0], ""
		}
		values.Choices = among.names()
		return 0, nil, "unknownChoice"
	})
}

// find returns the index of the choice that text spells, or -1.
func (c choices) find(text string) int {
	text = strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' || r == '_' {
			return -1
		}
		return r
	}, plain(text))
	return slices.IndexFunc(c, func(spellings []string) bool {
		return slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, text) })
	})
}

func (c choices) names() []string {
	names := make([]string, len(c))
	for i, spellings := range c {
		names[i] = spellings[0]
	}
	return names
}
